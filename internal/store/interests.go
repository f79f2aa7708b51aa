package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/vuln"
)

func listsOf(i *intel.Interests) map[string]*[]string {
	return map[string]*[]string{"sector": &i.Sectors, "country": &i.Countries, "product": &i.Products}
}

// Interests returns the team's. Their lists are not nil.
func (v *View) Interests(ctx context.Context) (intel.Interests, error) {
	interests := intel.Interests{Sectors: []string{}, Countries: []string{}, Products: []string{}}
	lists := listsOf(&interests)
	err := v.each(ctx, `SELECT kind, name FROM interests ORDER BY place`, nil, func(rows *sql.Rows) error {
		var kind, name string
		err := rows.Scan(&kind, &name)
		if names := lists[kind]; names != nil {
			*names = append(*names, name)
		}
		return err
	})
	return interests, err
}

// SetInterests replaces the team's.
func (t *Tx) SetInterests(ctx context.Context, interests intel.Interests) error {
	// The clock makes two who set them take turns.
	if _, err := t.stamp(ctx); err != nil {
		return err
	}
	var rows []args
	for kind, names := range listsOf(&interests) {
		for _, name := range *names {
			rows = append(rows, args{len(rows), kind, name})
		}
	}
	if err := t.exec(ctx, `DELETE FROM interests`); err != nil {
		return err
	}
	return t.insert(ctx, `interests (place, kind, name)`, rows)
}

// A Batch is the reports that were stored last. Queries on it take no longer as older reports pile up.
type Batch struct {
	view *View
	// Rows holds their numbers, the latest first.
	Rows []int64
}

// Latest returns the last reports to be stored that a filter chooses, up to a limit.
func (v *View) Latest(ctx context.Context, filter Filter, limit int) (Batch, error) {
	where := filter.conditions()
	rows, err := column[int64](ctx, v, `SELECT r.id FROM visible r`+where.sql+` ORDER BY r.id DESC LIMIT ?`, append(where.args, limit)...)
	return Batch{v, rows}, err
}

// A Touch is a report with the name of what was found in it.
type Touch struct {
	Row  int64
	Name string
}

// touches runs a query for each some hundreds of the batch's reports. A filter may have spread them over the whole table.
func (b Batch) touches(ctx context.Context, query func(rows args) conditions) (all []Touch, err error) {
	for rows := range slices.Chunk(b.Rows, 500) {
		q := query(numbers(rows))
		some, err := collect(ctx, b.view, q.sql, q.args, func(t *Touch) args { return args{&t.Row, &t.Name} })
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

func numbers(rows []int64) args {
	arguments := make(args, len(rows))
	for i, row := range rows {
		arguments[i] = row
	}
	return arguments
}

// Targeting returns the reports in which one of some nodes is attacked. A country that the attacker is from is not.
func (b Batch) Targeting(ctx context.Context, keys []graph.Key) ([]Touch, error) {
	return b.touches(ctx, func(rows args) conditions {
		return conditions{`SELECT x.report, x.name` + mentioned + `WHERE x.kind <> 'origin' AND x.report IN ` + list(len(rows)), rows}.
			and(`x.node IN `+list(len(keys)), argsOf(keys)...)
	})
}

// Exposing returns the reports that name a stored CVE of a product, with the CVEs.
func (b Batch) Exposing(ctx context.Context, product string) ([]Touch, error) {
	keys := productKeys(&vuln.Affected{Product: product})
	return b.touches(ctx, func(rows args) conditions {
		return conditions{`SELECT x.report, x.name FROM mentions x WHERE x.report IN (SELECT id FROM visible WHERE id IN ` + list(len(rows)) + `)
			AND x.node > 'vulnerability:' AND x.node < 'vulnerability;'`, rows}.
			and(`EXISTS (SELECT 1 FROM cve_keys k WHERE k.cve = x.name AND k.name IN `+list(len(keys))+`) ORDER BY x.report, x.node`, argsOf(keys)...)
	})
}

// Naming returns the reports whose text has a phrase.
func (b Batch) Naming(ctx context.Context, phrase []fulltext.Phrase) ([]Touch, error) {
	engine := b.view.session.store.engine
	if err := engine.beforeSearch(ctx, b.view.session); err != nil {
		return nil, err
	}
	l := engine.lookUp(phrase)
	return b.touches(ctx, func(rows args) conditions {
		// Set on the index itself, the bound spares it the older reports. The sum keeps it from being asked once for each row.
		query := conditions{`SELECT r.id, '' FROM visible r WHERE r.id IN (SELECT f.report FROM (SELECT CAST(? AS BIGINT) AS earliest) b CROSS JOIN (` +
			l.ids.sql + `) f WHERE f.report >= b.earliest AND f.report + 0 IN ` + list(len(rows)) + `)`, slices.Concat(rows[len(rows)-1:], l.ids.args, rows)}
		if l.check.sql != "" {
			query = query.join(" AND ", l.check)
		}
		return query
	})
}

// Entries returns those of some hundreds of its reports, by their numbers.
func (b Batch) Entries(ctx context.Context, rows []int64) (map[int64]Entry, error) {
	entries := map[int64]Entry{}
	found, err := b.view.entries(ctx, `WHERE r.id IN `+list(len(rows)), numbers(rows))
	for _, e := range found {
		entries[e.id] = e.Entry
	}
	return entries, err
}
