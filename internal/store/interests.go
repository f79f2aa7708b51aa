package store

import (
	"context"
	"database/sql"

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

// A Touch is a report with the name of what was found in it. The report may lie between those of the batch.
type Touch struct {
	Row  int64
	Name string
}

func (b Batch) touches(ctx context.Context, query string, arguments args) ([]Touch, error) {
	if len(b.Rows) == 0 {
		return nil, nil
	}
	return collect(ctx, b.view, query, append(args{b.Rows[len(b.Rows)-1]}, arguments...), func(t *Touch) args { return args{&t.Row, &t.Name} })
}

// Targeting returns the reports in which one of some nodes is attacked. A country that the attacker is from is not.
func (b Batch) Targeting(ctx context.Context, keys []graph.Key) ([]Touch, error) {
	return b.touches(ctx, `SELECT x.report, x.name`+mentioned+`WHERE x.report >= ? AND x.node IN `+list(len(keys))+` AND x.kind <> 'origin'`, argsOf(keys))
}

// Exposing returns the reports that name a stored CVE of a product, with the CVEs.
func (b Batch) Exposing(ctx context.Context, product string) ([]Touch, error) {
	keys := productKeys(&vuln.Affected{Product: product})
	return b.touches(ctx, `SELECT x.report, x.name FROM mentions x WHERE x.report IN (SELECT id FROM visible WHERE id >= ?)
		AND x.node > 'vulnerability:' AND x.node < 'vulnerability;' AND EXISTS (SELECT 1 FROM cve_keys k WHERE k.cve = x.name AND k.name IN `+list(len(keys))+`) ORDER BY x.report, x.node`, argsOf(keys))
}

// Naming returns the reports whose text has a phrase.
func (b Batch) Naming(ctx context.Context, phrase []fulltext.Phrase) ([]Touch, error) {
	engine := b.view.session.store.engine
	if err := engine.beforeSearch(ctx, b.view.session); err != nil {
		return nil, err
	}
	// Set on the index itself, the bound spares it the older reports.
	l := engine.lookUp(phrase)
	query := conditions{`SELECT r.id, '' FROM visible r WHERE r.id IN (SELECT f.report FROM (SELECT CAST(? AS BIGINT) AS earliest) b CROSS JOIN (` + l.ids.sql + `) f WHERE f.report >= b.earliest)`, l.ids.args}
	if l.check.sql != "" {
		query = query.join(" AND ", l.check)
	}
	return b.touches(ctx, query.sql, query.args)
}

// Entries returns those of some hundreds of its reports, by their numbers.
func (b Batch) Entries(ctx context.Context, rows []int64) (map[int64]Entry, error) {
	arguments, entries := make(args, len(rows)), map[int64]Entry{}
	for i, row := range rows {
		arguments[i] = row
	}
	found, err := b.view.entries(ctx, `WHERE r.id IN `+list(len(rows)), arguments)
	for _, e := range found {
		entries[e.id] = e.Entry
	}
	return entries, err
}
