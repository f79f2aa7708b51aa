package store

import (
	"bytes"
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// A Parcel is a report that is ready to be stored. Making it is most of the work, and needs no transaction.
type Parcel struct {
	// Names holds the corrections that the analysis was made with.
	Names []intel.Correction

	report   *intel.Report
	original packedOriginal
	analysis analysis
	index    textIndex
	vectors  []byte
}

// Prepare makes a parcel of an analysis and what it was read from. The report must not change afterwards.
func (s *Store) Prepare(original *intel.Original, report *intel.Report) (*Parcel, error) {
	if original.SHA256() != report.Document.Source.SHA256 {
		return nil, errors.New("the analysis is not of this original")
	}
	analysis, err := s.codec.encode(report)
	if err != nil {
		return nil, err
	}
	packed, err := s.codec.packOriginal(original)
	return &Parcel{nil, report, packed, analysis, s.indexText(report), packVectors(report.Meanings.Vectors)}, err
}

// An Outcome says what became of a parcel.
type Outcome struct {
	// Changed is false if the store held it already.
	Changed bool
	// Entry is the report as it now stands, with all of its near-copies, whatever their markings.
	Entry Entry
}

// Add stores a report whole, unless one with the same original is stored already.
func (t *Tx) Add(ctx context.Context, p *Parcel) (Outcome, error) {
	sum := p.report.Document.Source.SHA256
	// Of two writers with one original, the second waits here for the first to end.
	ids, err := column[int64](ctx, t, `INSERT INTO reports (sha256) VALUES (?) ON CONFLICT (sha256) DO NOTHING RETURNING id`, sum)
	if err != nil || len(ids) == 0 {
		return t.outcome(ctx, sum, false, err)
	}
	if err := t.exec(ctx, `INSERT INTO originals (report, carrier, data) VALUES (?, ?, ?)`, ids[0], p.original.carrier, p.original.data); err != nil {
		return Outcome{}, err
	}
	return t.outcome(ctx, sum, true, t.addAnalysis(ctx, ids[0], 1, p, nil))
}

// Revise makes a parcel the current analysis of its stored report, unless it equals the current one.
// Earlier analyses stay, decisions carry over, and a marking never becomes more open.
func (t *Tx) Revise(ctx context.Context, p *Parcel) (Outcome, error) {
	sum := p.report.Document.Source.SHA256
	id, number, err := t.lock(ctx, Owner(""), sum)
	if err != nil {
		return Outcome{}, err
	}
	view := t.View(Owner(""))
	current, err := view.analysis(ctx, sum)
	if err != nil {
		return Outcome{}, err
	}
	old, err := t.store.codec.decode(current)
	if err != nil {
		return Outcome{}, err
	}
	if p, err = t.store.marked(p, old.Document.TLP); err != nil {
		return Outcome{}, err
	}
	if bytes.Equal(current.body, p.analysis.body) && bytes.Equal(current.text, p.analysis.text) {
		// Other reviews may have taught it the same.
		if err := t.clear(ctx, id, "taught"); err != nil {
			return Outcome{}, err
		}
		return t.outcome(ctx, sum, false, t.addTaught(ctx, id, p))
	}
	log, err := view.log(ctx, sum)
	if err != nil {
		return Outcome{}, err
	}
	lessons, err := t.lessons(ctx, id)
	if err != nil {
		return Outcome{}, err
	}
	if err := t.forget(ctx, id); err != nil {
		return Outcome{}, err
	}
	if err := t.addAnalysis(ctx, id, number+1, p, log); err != nil {
		return Outcome{}, err
	}
	now, err := t.lessons(ctx, id)
	if err == nil {
		err = t.reconsider(ctx, id, append(lessons, now...))
	}
	return t.outcome(ctx, sum, true, err)
}

// marked returns a parcel whose report has at least a marking.
func (s *Store) marked(p *Parcel, least intel.TLP) (_ *Parcel, err error) {
	marked, report, doc := *p, *p.report, *p.report.Document
	if doc.TLP = doc.TLP.Stricter(least); doc.TLP == p.report.Document.TLP {
		return p, nil
	}
	marked.report, report.Document = &report, &doc
	marked.analysis, err = s.codec.encode(&report)
	return &marked, err
}

func (t *Tx) addAnalysis(ctx context.Context, id int64, number int, p *Parcel, log review.Log) error {
	a, reviewed := p.analysis, review.Apply(p.report, log)
	err := t.insert(ctx, `analyses (report, number, format, analysed, versions, text, body)`, []args{{id, number, a.format, a.analysed, a.versions, a.text, a.body}})
	if err != nil {
		return err
	}
	if err := t.addVectors(ctx, id, p.report.Meanings.Encoder, p.vectors); err != nil {
		return err
	}
	if err := t.addGraph(ctx, id, reviewed); err != nil {
		return err
	}
	if err := t.addText(ctx, id, p.index); err != nil {
		return err
	}
	stamp, err := t.stamp(ctx)
	if err != nil {
		return err
	}
	// With the clock held, a near-copy that another writer is storing has been committed, or will see this one.
	if err := t.addCopies(ctx, id, p.index.sketch); err != nil {
		return err
	}
	if reviewed, err = t.addMemory(ctx, id, p.report, log, reviewed); err != nil {
		return err
	}
	if err := t.describe(ctx, id, number, stamp, reviewed); err != nil {
		return err
	}
	return t.addTaught(ctx, id, p)
}

// addMemory stores what a new analysis learns from other reviews, and what its own teaches them. It takes
// the report as its log alone leaves it, and returns it as it then stands. The clock must be held.
func (t *Tx) addMemory(ctx context.Context, id int64, analysis *intel.Report, log review.Log, plain *intel.Report) (*intel.Report, error) {
	view := t.View(Owner(""))
	if some, err := view.anyCorrected(ctx); err != nil || !some && len(log) == 0 {
		return plain, err
	}
	nodes, err := view.rejected(ctx, id, level(plain.Document.TLP), analysis)
	if err != nil || len(nodes)+len(log) == 0 {
		return plain, err
	}
	draft := review.Replay(review.Recall(analysis, withPlainReasons(nodes)), log)
	if err := t.addLessons(ctx, id, draft.Lessons()); err != nil {
		return nil, err
	}
	if err := t.addRecalled(ctx, id, nodes); err != nil {
		return nil, err
	}
	reviewed := draft.Report()
	return reviewed, t.changeGraph(ctx, id, plain, reviewed)
}

// lock keeps other writers from a report, and returns its row and the number of its current analysis.
// It holds the clock and not the row: a change may reach other reports, and one lock for all cannot deadlock.
func (t *Tx) lock(ctx context.Context, viewer Viewer, sum string) (id int64, analysis int, err error) {
	if err = t.exec(ctx, `UPDATE clock SET stamp = stamp`); err == nil {
		err = t.View(viewer).one(ctx, `SELECT id, analysis FROM visible WHERE sha256 = ?`, args{sum}, &id, &analysis)
	}
	return id, analysis, err
}

func (t *Tx) outcome(ctx context.Context, sum string, changed bool, err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	entry, err := t.View(Owner("")).Entry(ctx, sum)
	return Outcome{changed, entry}, err
}
