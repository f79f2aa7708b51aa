package dossier

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/reading"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/llm/cache"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
)

// The errors of a knowledge base that callers tell apart.
var (
	// ErrNoBase says that there is no knowledge base at a path.
	ErrNoBase = store.ErrMissing
	// ErrNoReport says that a report is not stored, or is above the clearance.
	ErrNoReport = store.ErrNotFound
	// ErrTaught says that a marking or a deletion calls for a new analysis of a report, which the [BaseOptions.Extractor] cannot give.
	ErrTaught = store.ErrOvertaught
	// ErrDatabase is in the chain of an error that is the database's, and so no fault of what was asked.
	ErrDatabase = store.ErrDatabase
)

// BaseOptions configures [OpenBase].
type BaseOptions struct {
	// Create makes the knowledge base if there is none.
	Create bool
	// Clearance, if set, hides all that is marked more strictly. What has no marking counts as AMBER.
	Clearance intel.TLP
	// Catalogue, from [LoadCatalogue], stands in for the embedded one in searches and profiles.
	Catalogue *Catalogue
	// Models, from [LoadModels], may hold a ranker of answers that stands in for the embedded one.
	Models Models
	// Extractor analyses a report again if [Base.Mark] or [Base.Delete] needs that. It defaults to one with the Catalogue and Models.
	Extractor *Extractor
	// User is recorded with each ruling and edit.
	User string
	// Time, if set, stands for the time of each change and question.
	Time time.Time
	// LLMCache is the folder of a language model's answers, from which [Base.Delete] removes those on its reports.
	LLMCache string
}

// A Base is an open knowledge base. It is safe for concurrent use, also by several processes.
type Base struct {
	store        *store.Store
	viewer       store.Viewer
	catalog      *catalog.Catalog
	time         time.Time
	readers      *reading.Models
	descriptions vuln.Reader
	answers      *cache.Cache
	ingester     func() *ingest.Ingester
}

// OpenBase opens the knowledge base at a file path or a postgres:// URL. An empty location means the one in the
// user's data folder. It leaves untouched what is not a knowledge base, or is one of a newer release.
func OpenBase(ctx context.Context, location string, options BaseOptions) (*Base, error) {
	viewer := store.Viewer{Name: options.User, Clearance: cmp.Or(options.Clearance, intel.TLPRed)}
	if viewer.Clearance.Stricter(intel.TLPClear) != viewer.Clearance {
		return nil, fmt.Errorf("the clearance %q is no TLP level", viewer.Clearance)
	}
	s, err := store.OpenOrEmpty(ctx, location, store.Options{Create: options.Create, Time: options.Time})
	if err != nil {
		return nil, err
	}
	return &Base{
		store: s, viewer: viewer, catalog: options.Catalogue.facts(), time: options.Time,
		readers:      reading.WithRanker(options.Models.set.Weights(models.Answers)),
		descriptions: infer.Embedded(),
		answers:      &cache.Cache{Folder: options.LLMCache},
		ingester:     sync.OnceValue(func() *ingest.Ingester { return ingest.New(s, options.analyser()) }),
	}, nil
}

func (o BaseOptions) analyser() ingest.Analyser {
	if o.Extractor != nil {
		return o.Extractor
	}
	return New(Options{Catalogue: o.Catalogue, Models: o.Models, Time: o.Time})
}

// As returns the knowledge base as one user sees it. That user's changes are recorded under the name, and all that is
// above the clearance, or above b's own, is hidden. A clearance that is no TLP level stands for CLEAR. The two share their connections: close only b.
func (b *Base) As(name string, clearance intel.TLP) *Base {
	seen := *b
	seen.viewer.Name = name
	if clearance = intel.TLPClear.Stricter(clearance); clearance.Stricter(b.viewer.Clearance) == b.viewer.Clearance {
		seen.viewer.Clearance = clearance
	}
	return &seen
}

// Clearance returns the strictest marking that is not hidden.
func (b *Base) Clearance() intel.TLP { return b.viewer.Clearance }

// Close waits for the queries in progress, and closes the connections.
func (b *Base) Close() error { return b.store.Close() }

// Ping fails unless the database answers.
func (b *Base) Ping(ctx context.Context) error { return b.store.Ping(ctx) }

// String names the knowledge base. It holds no password.
func (b *Base) String() string { return b.store.String() }

// ask runs one query on the knowledge base as it is at one moment.
func ask[T any](ctx context.Context, b *Base, query func(*store.View) (T, error)) (result T, err error) {
	err = b.store.Read(ctx, b.viewer, func(v *store.View) (err error) {
		result, err = query(v)
		return err
	})
	return result, err
}

// change makes one change, whole or not at all.
func change[T any](ctx context.Context, b *Base, write func(*store.Tx) (T, error)) (result T, err error) {
	err = b.store.Write(ctx, func(tx *store.Tx) (err error) {
		result, err = write(tx)
		return err
	})
	return result, err
}

func checkMarking(marking intel.TLP) error {
	if marking != "" && marking.Stricter(intel.TLPClear) != marking {
		return fmt.Errorf("%q is no TLP marking", marking)
	}
	return nil
}
