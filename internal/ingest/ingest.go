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
	names names
	// slots, if it is set, holds a token for each analysis in progress.
	slots chan struct{}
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

// Limit bounds the analyses that run at once. Callers beyond that number keep the
// processors busy while others wait for the disk. It must be called before any other method.
func (g *Ingester) Limit(analyses int) { g.slots = make(chan struct{}, analyses) }

// Ingest stores a report or a STIX bundle, unless its bytes are stored already: then it only makes up
// for a missing marking or a partial analysis. Of a feed, it stores the new items.
func (g *Ingester) Ingest(ctx context.Context, original *intel.Original, links feed.Links) ([]Result, error) {
	if feed.Resembles(original.Data) {
		return g.addFeed(ctx, original, links, importer())
	}
	return One(g.add(ctx, importer(), original, nil))
}

// A change is one that is committed together with a report.
type change = func(*store.Tx) error

// importer is the viewer for what comes from the knowledge base's owner.
func importer() store.Viewer { return store.Owner("dossier ingest") }

// add stores an original that a viewer has brought. It makes the change, if there is one, unless the report fails.
func (g *Ingester) add(ctx context.Context, by store.Viewer, original *intel.Original, also change) (Result, error) {
	sum := original.SHA256()
	defer g.turns.take(sum)()
	// Another process may store it meanwhile, or take back a name that its analysis was given.
	const attempts = 5
	for range attempts {
		known, err := meet(ctx, g.store, sum)
		if err == nil {
			return g.addKnown(ctx, by, original, known, also)
		} else if !errors.Is(err, store.ErrNotFound) {
			return Result{}, err
		}
		if result, err := g.addNew(ctx, original, also); !errors.Is(err, errKnown) && !errors.Is(err, store.ErrOvertaught) {
			return result, err
		}
	}
	return Failure(original.Name, errors.New("other reports were marked or deleted each time that it was analysed; try again")), nil
}

var errKnown = errors.New("the report is stored already")

func (g *Ingester) addNew(ctx context.Context, original *intel.Original, also change) (result Result, _ error) {
	m, err := g.names.latest(ctx, g.store)
	if err != nil {
		return Result{}, err
	}
	report, parcel, err := g.prepare(original, &lesson{memory: m}, func(a Analyser) (*intel.Report, error) { return a.Reread(ctx, original, "") })
	if err != nil {
		return Failure(original.Name, err), ctx.Err()
	}
	err = g.store.WriteWithOthers(ctx, func(tx *store.Tx) error {
		outcome, err := tx.Add(ctx, parcel)
		result = Result{Input: original.Name, Status: Stored, Report: &outcome.Entry, Gaps: report.Document.Gaps()}
		if err == nil && !outcome.Changed {
			return errKnown
		} else if err != nil || also == nil {
			return err
		}
		return also(tx)
	})
	return result, err
}

// prepare runs an analysis, and makes it ready to be stored. A fault of ours on one report must not cost the others.
func (g *Ingester) prepare(original *intel.Original, l *lesson, analyse func(Analyser) (*intel.Report, error)) (report *intel.Report, parcel *store.Parcel, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	if g.slots != nil {
		g.slots <- struct{}{}
		defer func() { <-g.slots }()
	}
	analyser := g.analyser
	if !l.memory.IsEmpty() {
		analyser = analyser.Knowing(l.names)
	}
	if report, err = analyse(analyser); err != nil {
		return nil, nil, err
	}
	var given []intel.Correction
	if hasModels(report.Versions) {
		given = l.names(report.Document)
	}
	if len(given) > 0 {
		report.Versions[memory.VersionKey] = memory.Version(given)
	}
	if parcel, err = g.store.Prepare(original, report); err == nil {
		parcel.Names = given
	}
	return report, parcel, err
}

func entryOf(ctx context.Context, s *store.Store, sum string) (intel.Entry, error) {
	return query(ctx, s, func(v *store.View) (intel.Entry, error) { return v.Entry(ctx, sum) })
}

// query sees every report, as one must not be stored twice for its marking.
func query[T any](ctx context.Context, s *store.Store, ask func(*store.View) (T, error)) (answer T, err error) {
	err = s.Read(ctx, store.Owner(""), func(v *store.View) (err error) {
		answer, err = ask(v)
		return err
	})
	return answer, err
}
