// Package ingest analyses reports and stores them: at once, from feeds, or as tasks for workers.
//
// A report is identified by its bytes and stored in one transaction. Any step may
// therefore be cut off and run again, and none stores a report by halves or twice.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/store"
)

// An Analyser makes reports. It must be safe for concurrent use.
type Analyser interface {
	// Reread analyses an original. The marking, if any, is the one that it is stored with.
	Reread(context.Context, *intel.Original, intel.TLP) (*intel.Report, error)
	// Revise analyses a report's document anew, and encodes no sentence that the report has a vector for.
	Revise(context.Context, *intel.Report, intel.TLP) (*intel.Report, error)
	// Knowing returns one that also looks for the names which a function gives for each text.
	Knowing(names func(*intel.Document) []intel.Correction) Analyser
}

// An Ingester fills one knowledge base. It is safe for concurrent use.
//
// The error of each of its methods is the knowledge base's or the context's, and so holds
// for all further work. What is wrong with one input is in that input's [Result].
type Ingester struct {
	store    *store.Store
	analyser Analyser
	fetch    func(context.Context, fetch.Request) (*fetch.Page, error)
	// blank is the analysis of an empty text, which names the models in use.
	blank func() (*intel.Report, error)
	turns turns
}

// New returns an Ingester.
func New(s *store.Store, analyser Analyser) *Ingester {
	return &Ingester{
		store: s, analyser: analyser, fetch: fetch.New(limit.Default()).Do,
		blank: sync.OnceValues(func() (*intel.Report, error) {
			return analyser.Revise(context.Background(), intel.NewReport(&intel.Document{}), "")
		}),
	}
}

// Ingest stores a report or a STIX bundle, unless its bytes are stored already: then it only makes up
// for a missing marking or a partial analysis. Of a feed, it stores the new items.
func (g *Ingester) Ingest(ctx context.Context, original *intel.Original, links feed.Links) ([]Result, error) {
	if feed.Resembles(original.Data) {
		return g.addFeed(ctx, original, links, g.add)
	}
	return One(g.add(ctx, original, nil))
}

// A change is one that is committed together with a report.
type change = func(*store.Tx) error

// add makes the change, if there is one, unless the report fails.
func (g *Ingester) add(ctx context.Context, original *intel.Original, also change) (Result, error) {
	sum := original.SHA256()
	defer g.turns.take(sum)()
	if result, partial, err := meet(ctx, g.store, original, sum); !errors.Is(err, store.ErrNotFound) {
		if err == nil && partial {
			result, err = g.complete(ctx, result)
		}
		if err == nil && also != nil && result.Status != Failed {
			err = g.store.Write(ctx, also)
		}
		return result, err
	}
	corrections, err := correctionsOf(ctx, g.store)
	if err != nil {
		return Result{}, err
	}
	report, parcel, err := g.prepare(original, memory.Memory{Corrections: corrections}, func(a Analyser) (*intel.Report, error) { return a.Reread(ctx, original, "") })
	if err != nil {
		return Failure(original.Name, err), ctx.Err()
	}
	var result Result
	err = g.store.Write(ctx, func(tx *store.Tx) error {
		outcome, err := tx.Add(ctx, parcel)
		result = Result{Input: original.Name, Status: Stored, Report: &outcome.Entry, Gaps: report.Document.Gaps()}
		if err == nil && !outcome.Changed {
			// Another process was quicker.
			result, err = restrict(ctx, tx, original, sum)
		}
		if err != nil || also == nil {
			return err
		}
		return also(tx)
	})
	return result, err
}

// prepare runs an analysis, and makes it ready to be stored. A fault of ours on one report must not cost the others.
func (g *Ingester) prepare(original *intel.Original, m memory.Memory, analyse func(Analyser) (*intel.Report, error)) (report *intel.Report, parcel *store.Parcel, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	analyser := g.analyser
	if len(m.Corrections) > 0 {
		analyser = analyser.Knowing(m.Names)
	}
	if report, err = analyse(analyser); err != nil {
		return nil, nil, err
	}
	report = m.Recall(report)
	parcel, err = g.store.Prepare(original, report)
	return report, parcel, err
}

func entryOf(ctx context.Context, s *store.Store, sum string) (intel.Entry, error) {
	return query(ctx, s, func(v *store.View) (intel.Entry, error) { return v.Entry(ctx, sum) })
}

func correctionsOf(ctx context.Context, s *store.Store) ([]intel.Correction, error) {
	return query(ctx, s, func(v *store.View) ([]intel.Correction, error) { return v.Corrections(ctx) })
}

// query sees every report, as one must not be stored twice for its marking.
func query[T any](ctx context.Context, s *store.Store, ask func(*store.View) (T, error)) (answer T, err error) {
	err = s.Read(ctx, store.Owner(""), func(v *store.View) (err error) {
		answer, err = ask(v)
		return err
	})
	return answer, err
}
