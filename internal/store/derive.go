package store

import (
	"context"
	"database/sql"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
	"github.com/dossier-cti/dossier/internal/store/review"
	"github.com/dossier-cti/dossier/internal/store/sketch"
)

// A textIndex is what is derived from a report's text.
type textIndex struct {
	fulltext.Index
	sketch sketch.Sketch
}

func (s *Store) indexText(report *intel.Report) textIndex {
	// A value that is wrapped, or defanged in a rare way, is found by its whole form too.
	var values []string
	for _, o := range report.Observables {
		if len(o.Evidence) > 0 && report.Document.Slice(o.Evidence[0].Match) != o.Value {
			values = append(values, o.Value)
		}
	}
	index := fulltext.NewIndex(report.Document.Title, report.Document.Text, values, &s.stems)
	return textIndex{index, sketch.Of(index.Body)}
}

func (t *Tx) addText(ctx context.Context, id int64, index textIndex) error {
	if err := t.store.engine.index(ctx, t.session, id, index.Words); err != nil {
		return err
	}
	var probes []args
	for _, hash := range index.sketch.Probes() {
		probes = append(probes, args{id, hash})
	}
	if err := t.insert(ctx, `probes (report, hash)`, probes); err != nil {
		return err
	}
	return t.insert(ctx, `statistics (report, sketch, counts)`, []args{{id, []byte(index.sketch), []byte(index.Counts)}})
}

// describe brings a report's own row up to date, and takes out of the feed what its marking no longer allows there.
func (t *Tx) describe(ctx context.Context, id int64, analysis int, stamp int64, reviewed *intel.Report) error {
	doc := reviewed.Document
	published := sql.NullInt64{Int64: doc.Published.UnixMilli(), Valid: !doc.Published.IsZero()}
	signed := sql.NullInt64{Int64: reviewed.Reviewed.UnixMilli(), Valid: !reviewed.Reviewed.IsZero()}
	err := t.exec(ctx, `UPDATE reports SET added = COALESCE(NULLIF(added, 0), ?), dated = ?, changed = ?, analysis = ?,
		level = ?, findings = ?, published = ?, tlp = ?, title = ?, publisher = ?, source_key = ?, url = ?, name = ?, format = ?, size = ?, reviewed = ? WHERE id = ?`,
		stamp, doc.Published.UnixMilli(), stamp, analysis, level(doc.TLP), review.Kept(reviewed), published, string(doc.TLP), doc.Title,
		doc.Publisher, sourceKey(doc.Metadata), doc.URL, doc.Source.Name, doc.Source.Format, doc.Source.Size, signed, id)
	if err != nil {
		return err
	}
	return t.conceal(ctx, id, level(doc.TLP))
}

// forget removes all that was derived from a report's current analysis.
func (t *Tx) forget(ctx context.Context, id int64) error {
	if err := t.store.engine.unindex(ctx, t.session, id); err != nil {
		return err
	}
	if err := t.exec(ctx, `DELETE FROM copies WHERE report IN (SELECT other FROM copies WHERE report = ?) AND other = ?`, id, id); err != nil {
		return err
	}
	return t.clear(ctx, id, "mentions", "claims", "successions", "statistics", "probes", "copies", "vectors", "corrections", "recalled", "taught")
}

func (t *Tx) clear(ctx context.Context, id int64, tables ...string) error {
	for _, table := range tables {
		if err := t.exec(ctx, `DELETE FROM `+table+` WHERE report = ?`, id); err != nil {
			return err
		}
	}
	return nil
}
