package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// changeLessons writes the rows in which a report's new lessons differ from its old ones.
func (t *Tx) changeLessons(ctx context.Context, id int64, old, now []review.Lesson) error {
	nodes, lessons := differing(old, now, func(l review.Lesson) graph.Key { return l.Node })
	for _, l := range old {
		if !nodes[l.Node] {
			continue
		}
		if err := t.exec(ctx, `DELETE FROM corrections WHERE report = ? AND node = ?`, id, string(l.Node)); err != nil {
			return err
		}
	}
	var rows []args
	for _, l := range lessons {
		rows = append(rows, args{id, string(l.Node), l.About, string(l.State), l.Kind, l.Names, l.Revision, l.Author, l.Note})
	}
	return t.insert(ctx, `corrections (report, node, lesson, state, kind, names, stamp, author, note)`, rows)
}

const remembered = ` FROM corrections c JOIN visible r ON r.id = c.report
	WHERE NOT EXISTS (SELECT 1 FROM forgotten f WHERE f.report = c.report AND f.node = c.node AND f.stamp = c.stamp)`

// Corrections returns all that reviews have taught and that is not forgotten, the oldest first.
// A later one takes the place of those with its id, and one that is accepted ends a value's rejection.
func (v *View) Corrections(ctx context.Context) (all []intel.Correction, err error) {
	query := `SELECT c.node, c.state, c.kind, c.names, c.stamp, c.author, c.note, r.sha256, r.tlp` + remembered + ` ORDER BY c.stamp, c.node`
	err = v.each(ctx, query, nil, func(rows *sql.Rows) error {
		var c intel.Correction
		var node, names string
		var stamp int64
		err := rows.Scan(&node, &c.State, &c.Kind, &names, &stamp, &c.Author, &c.Note, &c.Report, &c.TLP)
		lines := strings.Split(names, "\n")
		c.ID, c.Name, c.Aliases, c.Time = correctionID(node), lines[0], lines[1:], timeOf(stamp)
		all = append(all, c)
		return err
	})
	return all, err
}

func correctionID(node string) string { return intel.FindingID("correction", node) }

// Forget keeps the corrections with some ids from later reports, as far as the viewer may see them. Their own reports stay as they were reviewed.
func (t *Tx) Forget(ctx context.Context, viewer Viewer, ids ...string) error {
	// With the clock held, no other writer forgets the same ones.
	if _, err := t.stamp(ctx); err != nil {
		return err
	}
	var gone []args
	err := t.View(viewer).each(ctx, `SELECT c.report, c.node, c.stamp`+remembered, nil, func(rows *sql.Rows) error {
		var report, stamp int64
		var node string
		err := rows.Scan(&report, &node, &stamp)
		if slices.Contains(ids, correctionID(node)) {
			gone = append(gone, args{report, node, stamp})
		}
		return err
	})
	if err != nil {
		return err
	}
	return t.insert(ctx, `forgotten (report, node, stamp)`, gone)
}

// nameReviews says in whose review each remembered rejection was made. An analysis does not hold that, since
// markings change: a review is named only while all who may read this report may read that one too.
func (v *View) nameReviews(ctx context.Context, analysis *intel.Report, level int) error {
	recalled := map[graph.Key]*intel.Observable{}
	for i, o := range analysis.Observables {
		if o.Method == intel.MethodRemembered {
			recalled[graph.Observed(o.Value)] = &analysis.Observables[i]
		}
	}
	for nodes := range slices.Chunk(slices.Collect(maps.Keys(recalled)), 500) {
		query := `SELECT c.node, c.author, c.note, r.sha256 FROM corrections c JOIN visible r ON r.id = c.report
			WHERE c.lesson = 'value' AND c.node IN ` + list(len(nodes)) + ` AND c.state = 'rejected' AND r.level <= ? AND r.sha256 <> ? ORDER BY c.stamp`
		err := v.each(ctx, query, append(argsOf(nodes), level, analysis.Document.Source.SHA256), func(rows *sql.Rows) error {
			var node graph.Key
			var author, note, report string
			if err := rows.Scan(&node, &author, &note, &report); err != nil {
				return err
			}
			recalled[node].SetAside = review.WithReason("rejected by "+review.Who(author)+" in the review of report "+intel.ShortID(report), note)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
