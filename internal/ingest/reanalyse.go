package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/store"
)

var (
	errNoModels  = errors.New("analysing it again for indicators alone would lose its other findings; run dossier reanalyse without --only")
	errMeanwhile = errors.New("a report was marked or deleted meanwhile; run dossier reanalyse")
	errLessOCR   = errors.New("reading it again would lose text that OCR read before; install tesseract, and give --ocr all for screenshots")
)

// Reanalyse gives a stored report a new analysis of its stored text, unless the present program, models and corrections made its
// last. With reread, it starts from the original, whatever made the last. Earlier analyses and all decisions stay.
func (g *Ingester) Reanalyse(ctx context.Context, sha256 string, reread bool) (Result, error) {
	defer g.turns.take(sha256)()
	return g.reanalyse(ctx, sha256, reread)
}

func (g *Ingester) reanalyse(ctx context.Context, sha256 string, reread bool) (result Result, err error) {
	blank, err := g.blank()
	if err != nil {
		return Result{}, err
	}
	current := false
	if !reread {
		current, err = g.isCurrent(ctx, sha256, blank)
	}
	if err == nil && current {
		result, err = g.recall(ctx, sha256)
	} else if err == nil {
		result, err = g.renew(ctx, sha256, blank, reread)
	}
	if errors.Is(err, store.ErrNotFound) {
		return Failure(intel.ShortID(sha256), err), nil
	}
	return result, err
}

// recall needs no new analysis to set aside what other reviews have rejected.
func (g *Ingester) recall(ctx context.Context, sha256 string) (Result, error) {
	outcome, err := g.store.Recall(ctx, sha256)
	if outcome.Changed {
		return Result{Input: outcome.Entry.Name, Status: Revised, Report: &outcome.Entry}, err
	}
	return Result{Input: outcome.Entry.Name, Status: Unchanged, Report: &outcome.Entry}, err
}

func (g *Ingester) renew(ctx context.Context, sha256 string, blank *intel.Report, reread bool) (Result, error) {
	old, err := query(ctx, g.store, func(v *store.View) (stored, error) { return load(ctx, v, sha256, blank.Meanings.Encoder) })
	if err != nil {
		return Result{}, err
	}
	result, err := g.revise(ctx, old, "", reread)
	switch {
	case err == nil && result.Status == Unchanged:
		return g.recall(ctx, sha256)
	case err == nil && result.Status == Revised && result.Report.TLP != old.entry.TLP:
		// A new reading may find a banner that the last one missed.
		if err = g.TakeBack(ctx); errors.Is(err, store.ErrOvertaught) {
			return Failure(result.Input, fmt.Errorf("it has a stricter marking now, but %w", err)), nil
		}
	}
	return result, err
}

// revise analyses a stored report again, with the names that a marking allows. If that is empty, the report's own counts.
func (g *Ingester) revise(ctx context.Context, old stored, marking intel.TLP, reread bool) (Result, error) {
	m, err := g.names.latest(ctx, g.store)
	if err != nil {
		return Result{}, err
	}
	name := old.entry.Name
	report, parcel, err := g.again(ctx, old, &lesson{memory: m, marking: cmp.Or(marking, old.entry.TLP)}, reread)
	if err != nil {
		return Failure(name, err), ctx.Err()
	}
	var outcome store.Outcome
	err = g.store.Write(ctx, func(tx *store.Tx) (err error) {
		outcome, err = tx.Revise(ctx, parcel)
		return err
	})
	switch {
	case errors.Is(err, store.ErrOvertaught):
		return Failure(name, errMeanwhile), nil
	case !outcome.Changed && helpFailed(report) != nil:
		return Failure(name, helpFailed(report)), err
	case !outcome.Changed:
		return Result{Input: name, Status: Unchanged, Report: &outcome.Entry}, err
	}
	return Result{Input: name, Status: Revised, Report: &outcome.Entry, Gaps: report.Document.Gaps()}, err
}

// again analyses a stored report. Its error says why the result must not take the place of the last.
func (g *Ingester) again(ctx context.Context, old stored, l *lesson, reread bool) (*intel.Report, *store.Parcel, error) {
	if old.report.Meanings.Encoder == "" {
		return nil, nil, errNoModels
	}
	report, parcel, err := g.prepare(old.original, l, func(a Analyser) (*intel.Report, error) {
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
