package ingest

import (
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/store"
)

// A known report is one that is stored already.
type known struct {
	entry intel.Entry
	// partial says that it was analysed for indicators alone.
	partial bool
}

// meet returns [store.ErrNotFound] for a report that is new.
func meet(ctx context.Context, s *store.Store, sum string) (known, error) {
	return query(ctx, s, func(v *store.View) (known, error) {
		entry, err := v.Entry(ctx, sum)
		if err != nil {
			return known{}, err
		}
		versions, err := v.Versions(ctx, sum)
		return known{entry, !hasModels(versions) && entry.Format != stiximport.Format}, err
	})
}

// hasModels reports whether an analysis with some versions went beyond indicators.
func hasModels(versions map[string]string) bool { return versions["technique-model"] != "" }

// lacks reports whether an original comes with a stricter marking than the report has, or with its first.
func (k known) lacks(original *intel.Original) bool {
	return k.entry.TLP.Stricter(original.Defaults.TLP) != k.entry.TLP
}

// restrict returns the change that marks the report at least as strictly as an original of it is, and tells of that in a result.
func (k known) restrict(ctx context.Context, by store.Viewer, original *intel.Original, result *Result) change {
	return func(tx *store.Tx) error {
		outcome, err := tx.Restrict(ctx, by, k.entry.SHA256, original.Defaults.TLP)
		if result.Report = &outcome.Entry; outcome.Changed {
			result.Status = Marked
		}
		return err
	}
}

// addKnown makes up for what a stored report lacks: the marking of an original of it, or a full analysis.
func (g *Ingester) addKnown(ctx context.Context, by store.Viewer, original *intel.Original, k known, also change) (result Result, err error) {
	result = Result{Input: original.Name, Status: Known, Report: &k.entry}
	if k.lacks(original) {
		err = g.mark(ctx, k.entry.SHA256, original.Defaults.TLP, k.restrict(ctx, by, original, &result))
	}
	if errors.Is(err, store.ErrOvertaught) || errors.Is(err, store.ErrNotFound) {
		return Failure(original.Name, err), ctx.Err()
	}
	if err == nil && k.partial {
		result, err = g.complete(ctx, result)
	}
	if err == nil && also != nil && result.Status != Failed {
		err = g.store.Write(ctx, also)
	}
	return result, err
}

// complete gives a known report its full analysis, unless this analyser too looks for indicators alone.
func (g *Ingester) complete(ctx context.Context, known Result) (Result, error) {
	if blank, err := g.blank(); err != nil || blank.Meanings.Encoder == "" {
		return known, err
	}
	result, err := g.reanalyse(ctx, known.Report.SHA256, false)
	result.Input = known.Input
	return result, err
}
