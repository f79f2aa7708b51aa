package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// changeLessons writes the rows in which a report's new lessons differ from its old ones, and returns the values that those are about.
func (t *Tx) changeLessons(ctx context.Context, id int64, old, now []review.Lesson) (values []graph.Key, _ error) {
	nodes, lessons := differing(old, now, func(l review.Lesson) graph.Key { return l.Node })
	names := false
	for _, l := range slices.Concat(old, lessons) {
		if nodes[l.Node] {
			values, names = append(values, l.Values()...), names || l.Node.IsThreat()
		}
	}
	for node := range nodes {
		if err := t.exec(ctx, `DELETE FROM corrections WHERE report = ? AND node = ?`, id, string(node)); err != nil {
			return nil, err
		}
	}
	if err := t.addLessons(ctx, id, lessons); err != nil || !names {
		return values, err
	}
	return values, t.noteNames(ctx)
}

func (t *Tx) addLessons(ctx context.Context, id int64, lessons []review.Lesson) error {
	var rows, corrected []args
	for _, l := range lessons {
		rows = append(rows, args{id, string(l.Node), l.About, string(l.State), l.Kind, l.Names, l.Revision, l.Author, l.Note})
		for _, value := range l.Values() {
			corrected = append(corrected, args{string(value), id, string(l.Node)})
		}
	}
	if err := t.insert(ctx, `corrections (report, node, lesson, state, kind, names, stamp, author, note)`, rows); err != nil {
		return err
	}
	return t.insert(ctx, `corrected (value, report, node)`, corrected)
}

// lessons returns those that are stored of a report's review.
func (t *Tx) lessons(ctx context.Context, id int64) ([]review.Lesson, error) {
	return collect(ctx, t, `SELECT node, lesson, state, kind, names, stamp, author, note FROM corrections WHERE report = ?`, args{id}, func(l *review.Lesson) args {
		return args{&l.Node, &l.About, &l.State, &l.Kind, &l.Names, &l.Revision, &l.Author, &l.Note}
	})
}

// reconsider follows a change in how far some of a report's lessons reach: by its marking, or as they are gone.
func (t *Tx) reconsider(ctx context.Context, id int64, lessons []review.Lesson) error {
	if len(lessons) == 0 {
		return nil
	}
	var values []graph.Key
	for _, l := range lessons {
		values = append(values, l.Values()...)
	}
	if err := t.spread(ctx, id, values); err != nil {
		return err
	}
	return t.noteNames(ctx)
}

// remembered is the condition that a correction "c" is not forgotten.
const remembered = `NOT EXISTS (SELECT 1 FROM forgotten f WHERE f.report = c.report AND f.node = c.node AND f.stamp = c.stamp)`

// Corrections returns all that reviews have taught and that is not forgotten, the oldest first.
// A later one takes the place of those with its id, and one that is accepted ends a value's rejection.
func (v *View) Corrections(ctx context.Context) ([]intel.Correction, error) {
	return v.corrections(ctx, `TRUE`)
}

func (v *View) corrections(ctx context.Context, condition string) (all []intel.Correction, err error) {
	query := `SELECT c.node, c.state, c.kind, c.names, c.stamp, c.author, c.note, r.sha256, r.tlp FROM corrections c JOIN visible r ON r.id = c.report
		WHERE ` + condition + ` AND ` + remembered + ` ORDER BY c.stamp, c.node`
	err = v.each(ctx, query, nil, func(rows *sql.Rows) error {
		var c intel.Correction
		var node graph.Key
		var names string
		err := rows.Scan(&node, &c.State, &c.Kind, &names, instant{&c.Time}, &c.Author, &c.Note, &c.Report, &c.TLP)
		lines := strings.Split(names, "\n")
		c.ID, c.Name, c.Aliases = correctionID(node), lines[0], lines[1:]
		all = append(all, c)
		return err
	})
	return all, err
}

func correctionID(node graph.Key) string { return intel.FindingID("correction", string(node)) }

// Forget keeps the corrections with some ids from other reports, as far as the viewer may see them. Their own reports stay as they were reviewed.
func (t *Tx) Forget(ctx context.Context, viewer Viewer, ids ...string) error {
	// With the clock held, no other writer forgets the same ones.
	if _, err := t.stamp(ctx); err != nil {
		return err
	}
	var rows []args
	var gone []review.Lesson
	query := `SELECT c.report, c.node, c.names, c.stamp FROM corrections c JOIN visible r ON r.id = c.report WHERE ` + remembered
	err := t.View(viewer).each(ctx, query, nil, func(row *sql.Rows) error {
		var report int64
		var l review.Lesson
		err := row.Scan(&report, &l.Node, &l.Names, &l.Revision)
		if slices.Contains(ids, correctionID(l.Node)) {
			rows, gone = append(rows, args{report, string(l.Node), l.Revision}), append(gone, l)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := t.insert(ctx, `forgotten (report, node, stamp)`, rows); err != nil {
		return err
	}
	return t.reconsider(ctx, 0, gone)
}
