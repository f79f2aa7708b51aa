package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/store"
)

var (
	errNoModels = errors.New("analysing it again for indicators alone would lose its other findings; leave out --only")
	errOpened   = errors.New("it was marked more openly meanwhile; analyse it once more")
	errLessOCR  = errors.New("reading it again would lose text that OCR read before; install tesseract, and give --ocr all for screenshots")
)

// Reanalyse gives a stored report a new analysis of its stored text, unless the present program, models and corrections made its
// last. With reread, it starts from the original, whatever made the last. Earlier analyses and all decisions stay.
func (g *Ingester) Reanalyse(ctx context.Context, sha256 string, reread bool) (Result, error) {
	defer g.turns.take(sha256)()
	return g.reanalyse(ctx, sha256, reread)
}

func (g *Ingester) reanalyse(ctx context.Context, sha256 string, reread bool) (Result, error) {
	blank, err := g.blank()
	if err != nil {
		return Result{}, err
	}
	old, err := query(ctx, g.store, func(v *store.View) (stored, error) { return load(ctx, v, sha256, blank, reread) })
	switch name := old.entry.Name; {
	case errors.Is(err, store.ErrNotFound):
		return Failure(intel.ShortID(sha256), err), nil
	case err != nil || old.report == nil:
		return Result{Input: name, Status: Unchanged, Report: &old.entry}, err
	}
	report, parcel, err := g.again(ctx, old, blank, reread)
	if err != nil {
		return Failure(old.entry.Name, err), ctx.Err()
	}
	outcome, err := revise(ctx, g.store, parcel, old.entry.TLP)
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, errOpened):
		return Failure(old.entry.Name, err), nil
	case !outcome.Changed && helpFailed(report) != nil:
		return Failure(old.entry.Name, helpFailed(report)), err
	case !outcome.Changed:
		return Result{Input: old.entry.Name, Status: Unchanged, Report: &outcome.Entry}, err
	}
	return Result{Input: old.entry.Name, Status: Revised, Report: &outcome.Entry, Gaps: report.Document.Gaps()}, err
}

// again analyses a stored report. Its error says why the result must not take the place of the last.
func (g *Ingester) again(ctx context.Context, old stored, blank *intel.Report, reread bool) (*intel.Report, *store.Parcel, error) {
	if blank.Meanings.Encoder == "" {
		return nil, nil, errNoModels
	}
	report, parcel, err := g.prepare(old.original, old.memory, func(a Analyser) (*intel.Report, error) {
		if reread || old.entry.Format == stiximport.Format {
			return a.Reread(ctx, old.original, old.entry.TLP)
		}
		return a.Revise(ctx, old.report, old.entry.TLP)
	})
	if err == nil && len(report.Document.OCR) < len(old.report.Document.OCR) {
		err = errLessOCR
	} else if err == nil && old.report.Versions[intel.MethodLLM] != "" {
		err = keepsHelp(report, reread)
	}
	return report, parcel, err
}

// revise stores an analysis, unless the report is no longer marked as strictly as when its corrections were chosen.
func revise(ctx context.Context, s *store.Store, parcel *store.Parcel, marking intel.TLP) (outcome store.Outcome, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		if outcome, err = tx.Revise(ctx, parcel); err == nil && !memory.Clears(outcome.Entry.TLP, marking) {
			return errOpened
		}
		return err
	})
	return outcome, err
}

// keepsHelp refuses an analysis that would replace a language model's findings with none, unless the user asked for a fresh start.
func keepsHelp(report *intel.Report, reread bool) error {
	if report.LLM == nil && !reread {
		return errors.New("analysing it again would lose what a language model found; run dossier reanalyse with --llm, or with --reread to do without")
	}
	return helpFailed(report)
}

func helpFailed(report *intel.Report) error {
	if report.LLM == nil || report.LLM.Failure == "" {
		return nil
	}
	return errors.New("it keeps its last analysis, as the language model failed: " + report.LLM.Failure)
}

// stored is what the knowledge base holds of a report. One that is up to date has only its entry.
type stored struct {
	entry    intel.Entry
	report   *intel.Report
	original *intel.Original
	memory   memory.Memory
}

func load(ctx context.Context, v *store.View, sum string, blank *intel.Report, always bool) (old stored, err error) {
	if old.entry, err = v.Entry(ctx, sum); err != nil {
		return old, err
	}
	versions, err := v.Versions(ctx, sum)
	if err != nil {
		return old, err
	}
	current := !always && isCurrent(old.entry, versions, blank)
	old.memory.Marking = old.entry.TLP
	if old.memory.Corrections, err = v.Corrections(ctx); err != nil || current && old.memory.Corrections == nil && versions[memory.VersionKey] == "" {
		return old, err
	}
	if old.report, err = v.Analysis(ctx, sum); err != nil || current && versions[memory.VersionKey] == old.memory.Version(old.report) {
		return stored{entry: old.entry}, err
	}
	if always {
		old.original, err = v.Received(ctx, sum)
		return old, err
	}
	err = old.complete(ctx, v, blank)
	return old, err
}

// complete adds the original, and the vectors that a new analysis of the stored text can use.
func (s *stored) complete(ctx context.Context, v *store.View, blank *intel.Report) (err error) {
	if s.original, err = v.Received(ctx, s.entry.SHA256); err == nil {
		s.report.Meanings, err = v.Meanings(ctx, s.report.Document, blank.Meanings.Encoder)
	}
	return err
}

const configurationKey = "configuration"

func isCurrent(entry intel.Entry, versions map[string]string, blank *intel.Report) bool {
	for part, present := range blank.Versions {
		// No model has a part in a bundle's findings.
		if used, ok := versions[part]; used != present && (ok || entry.Format != stiximport.Format) {
			return false
		}
	}
	// A configuration that is gone is a change too.
	return versions[configurationKey] == blank.Versions[configurationKey]
}

// Reports returns the ids of those that some references name, or of all if none is given.
func Reports(ctx context.Context, s *store.Store, references ...string) ([]string, error) {
	return query(ctx, s, func(v *store.View) (ids []string, _ error) {
		for _, reference := range references {
			entry, err := v.Find(ctx, reference)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", fetch.WithoutCredentials(reference), err)
			}
			ids = append(ids, entry.SHA256)
		}
		if len(references) > 0 {
			return ids, nil
		}
		for entry, err := range v.List(ctx, store.Filter{}, store.Newest) {
			if err != nil {
				return nil, err
			}
			ids = append(ids, entry.SHA256)
		}
		return ids, nil
	})
}
