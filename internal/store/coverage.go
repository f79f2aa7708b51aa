package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A Coverage is the reports that mention any of some nodes.
type Coverage struct {
	view *View
	keys []graph.Key
	// reports holds them as they were stored.
	reports []covering
}

type covering struct {
	id, story int64
	publisher string
	published time.Time
}

// Coverage finds the reports that mention any of some nodes.
func (v *View) Coverage(ctx context.Context, keys []graph.Key) (Coverage, error) {
	c := Coverage{view: v, keys: keys}
	stories, err := v.stories(ctx)
	if err != nil {
		return c, err
	}
	where := Filter{Nodes: [][]graph.Key{keys}}.conditions()
	var r covering
	var published sql.NullInt64
	err = v.each(ctx, `SELECT r.id, r.publisher, r.published FROM visible r`+where.sql+` ORDER BY r.id`, where.args, func(rows *sql.Rows) error {
		err := rows.Scan(&r.id, &r.publisher, &published)
		r.story, r.published = stories.of(r.id), dateOf(published)
		c.reports = append(c.reports, r)
		return err
	})
	return c, err
}

// Counts sums up the reports: in all, by publisher and by month. Near-copies count once.
func (c Coverage) Counts() (all intel.Period, publishers, months map[string]int) {
	told := make(map[int64]covering, len(c.reports))
	for _, r := range c.reports {
		all.Include(r.published)
		story := told[r.story]
		if story.published.IsZero() || !r.published.IsZero() && r.published.Before(story.published) {
			story.published = r.published
		}
		story.publisher = cmp.Or(story.publisher, r.publisher)
		told[r.story] = story
	}
	all.Reports, publishers, months = len(told), map[string]int{}, map[string]int{}
	for _, story := range told {
		if !story.published.IsZero() {
			months[story.published.Format("2006-01")]++
		}
		if story.publisher != "" {
			publishers[story.publisher]++
		}
	}
	return all, publishers, months
}

// Mentions quotes the newest of the reports, up to a limit. Of near-copies it takes one.
func (c Coverage) Mentions(ctx context.Context, limit int) (mentions []intel.Mention, err error) {
	newest := slices.Clone(c.reports)
	slices.SortFunc(newest, func(a, b covering) int { return cmp.Or(b.published.Compare(a.published), cmp.Compare(b.id, a.id)) })
	query := `SELECT ` + citation + `, x.kind, x.name, x.role` + mentioned + `WHERE x.report = ? AND x.node IN ` + list(len(c.keys)) + ` ORDER BY x.whole, x.node LIMIT 1`
	mentions, told := []intel.Mention{}, map[int64]bool{}
	for _, r := range newest {
		if len(told) == limit {
			break
		} else if told[r.story] {
			continue
		}
		var m intel.Mention
		if m.Citation, err = c.view.cite(ctx, query, append(args{r.id}, argsOf(c.keys)...), &m.Kind, &m.Name, &m.Role); err != nil {
			return nil, err
		}
		mentions, told[r.story] = append(mentions, m), true
	}
	return mentions, nil
}

// Mentions is short for [View.Coverage] and [Coverage.Mentions].
func (v *View) Mentions(ctx context.Context, keys []graph.Key, limit int) ([]intel.Mention, error) {
	c, err := v.Coverage(ctx, keys)
	if err != nil {
		return nil, err
	}
	return c.Mentions(ctx, limit)
}
