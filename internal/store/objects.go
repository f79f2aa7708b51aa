package store

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/publish"
)

// Objects returns published objects in the order in which they were added, and whether there are more.
// It needs the query's limit. A row has a level of its own, as it is a snapshot and may outlive its report.
func (v *View) Objects(ctx context.Context, q intel.ObjectQuery) (objects []intel.PublishedObject, more bool, err error) {
	// With the levels listed, each look for an earlier row is a few probes of the index, however many reports share the id.
	levels := []string{"0"}
	for _, marking := range []intel.TLP{intel.TLPClear, intel.TLPGreen, intel.TLPAmber, intel.TLPAmberStrict, intel.TLPRed} {
		if level(marking) <= v.viewer.level() {
			levels = append(levels, strconv.Itoa(level(marking)))
		}
	}
	first := `NOT EXISTS (SELECT 1 FROM objects e WHERE e.id = o.id AND e.level IN (` + strings.Join(levels, ",") + `) AND e.added < o.added)`
	where := conditions{sql: fmt.Sprintf(`o.level <= %d AND (o.standing <> %d OR %s)`, v.viewer.level(), publish.Shared, first)}
	versions := versionConditions(q, first)
	where = where.and(`(`+versions.sql+`)`, versions.args...)
	if !q.AddedAfter.IsZero() {
		where = where.and(`o.added > ?`, q.AddedAfter.UnixMilli())
	}
	if len(q.IDs) > 0 {
		where = where.and(`o.id IN `+list(len(q.IDs)), argsOf(q.IDs)...)
	}
	if len(q.Types) > 0 {
		where = where.and(`o.kind IN `+list(len(q.Types)), argsOf(q.Types)...)
	}
	if q.Blockable {
		where = where.and(`o.blockable = 1`)
	}
	query := `SELECT o.id, o.version, o.added, o.body FROM objects o WHERE ` + where.sql + ` ORDER BY o.added LIMIT ?`
	err = v.session.each(ctx, query, append(where.args, q.Limit+1), func(rows *sql.Rows) error {
		var o intel.PublishedObject
		var version, added int64
		err := rows.Scan(&o.ID, &version, &added, (*[]byte)(&o.JSON))
		o.Version, o.Added = timeOf(version), timeOf(added)
		objects = append(objects, o)
		return err
	})
	return objects[:min(len(objects), q.Limit)], len(objects) > q.Limit, err
}

// versionConditions chooses among the versions of each object "o". first is the condition that it has no earlier one.
func versionConditions(q intel.ObjectQuery, first string) (either conditions) {
	v := q.Versions
	if v.All {
		either = either.join(" OR ", conditions{sql: `TRUE`})
	}
	if v.First {
		either = either.join(" OR ", conditions{sql: first})
	}
	if len(v.At) > 0 {
		at := conditions{sql: `o.version IN ` + list(len(v.At))}
		for _, t := range v.At {
			at.args = append(at.args, t.UnixMilli())
		}
		either = either.join(" OR ", at)
	}
	// A repetition is for those who follow the feed. To one who asks for an object or its history it would be a duplicate.
	following := either.sql == "" && len(q.IDs) == 0
	if v.Last || either.sql == "" {
		either = either.join(" OR ", conditions{sql: fmt.Sprintf(`o.standing <> %d`, publish.Superseded)})
	}
	if !following {
		either.sql = fmt.Sprintf(`o.standing <> %d AND (%s)`, publish.Repeated, either.sql)
	}
	return either
}
