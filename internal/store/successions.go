package store

import (
	"context"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

func (t *Tx) addSuccessions(ctx context.Context, id int64, flow intel.Flow) error {
	var rows []args
	for _, s := range graph.Successions(flow) {
		guessed := 0
		if s.Guessed {
			guessed = 1
		}
		rows = append(rows, withEvidence(args{id, string(s.Earlier), string(s.Later), guessed}, s.Evidence))
	}
	return t.insert(ctx, `successions (report, earlier, later, guessed, `+evidenceColumns+`)`, rows)
}

// A Sequel counts the reports in whose flows one parent technique follows another.
type Sequel struct {
	Earlier, Later graph.Key
	// Guessed counts those of the reports whose text does not link the two.
	Reports, Guessed int
	// Flows counts those in which anything follows the earlier step.
	Flows int
}

const succeeded = ` FROM successions x JOIN visible r ON r.id = x.report `

// Sequels returns what follows any of some parent techniques.
func (v *View) Sequels(ctx context.Context, earlier []graph.Key) ([]Sequel, error) {
	rows := succeeded + `WHERE x.earlier IN ` + list(len(earlier))
	query := `SELECT s.*, f.flows FROM (SELECT x.earlier, x.later, COUNT(*), CAST(SUM(x.guessed) AS BIGINT)` + rows + ` GROUP BY x.earlier, x.later) s
		JOIN (SELECT x.earlier, COUNT(DISTINCT x.report) AS flows` + rows + ` GROUP BY x.earlier) f ON f.earlier = s.earlier ORDER BY s.earlier, s.later`
	return collect(ctx, v, query, argsOf(slices.Concat(earlier, earlier)),
		func(s *Sequel) args { return args{&s.Earlier, &s.Later, &s.Reports, &s.Guessed, &s.Flows} })
}

// RecentSequels counts how often each parent technique follows any other, in the reports that were stored last. Earlier and Flows are not set.
func (v *View) RecentSequels(ctx context.Context, reports int) ([]Sequel, error) {
	query := `SELECT x.later, COUNT(*), CAST(SUM(x.guessed) AS BIGINT) FROM successions x WHERE x.report IN ` + newest + ` GROUP BY x.later ORDER BY x.later`
	return collect(ctx, v, query, args{reports}, func(s *Sequel) args { return args{&s.Later, &s.Reports, &s.Guessed} })
}

// CiteSequel quotes the later step: from a report on one of some nodes if there is one, then from one that links the steps, then from the newest.
func (v *View) CiteSequel(ctx context.Context, s Sequel, about []graph.Key) (intel.Citation, error) {
	return v.cite(ctx, `SELECT `+citation+succeeded+`WHERE x.earlier = ? AND x.later = ?
		ORDER BY CASE WHEN `+reportHas(about)+` THEN 0 ELSE 1 END, x.guessed, r.dated DESC, r.sha256 LIMIT 1`,
		append(args{string(s.Earlier), string(s.Later)}, argsOf(about)...))
}
