package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
)

var errNoConfiguration = errors.New("it was analysed with a configuration; give one, or run dossier reanalyse to do without")

// Mark gives a report a marking. One that is opened up first loses the names that stricter
// reviews gave it, or stays as it is. One that is made stricter takes its own back from the more open ones.
func (g *Ingester) Mark(ctx context.Context, viewer store.Viewer, sha256 string, marking intel.TLP, note string) (entry intel.Entry, err error) {
	err = g.mark(ctx, sha256, marking, func(tx *store.Tx) (err error) {
		entry, err = tx.Mark(ctx, viewer, sha256, marking, note)
		return err
	})
	return entry, err
}

// mark commits a change that gives a report a marking, with the new analyses that this calls for.
func (g *Ingester) mark(ctx context.Context, sha256 string, marking intel.TLP, mark change) error {
	err := g.store.Write(ctx, mark)
	if errors.Is(err, store.ErrOvertaught) {
		if err := g.unteach(ctx, sha256, marking); err != nil {
			return fmt.Errorf("nothing was marked: %w", err)
		}
		err = g.store.Write(ctx, mark)
	}
	if err != nil {
		return err
	}
	if err := g.TakeBack(ctx); err != nil {
		return fmt.Errorf("the report is marked, but %w", err)
	}
	return nil
}

// TakeBack analyses again the reports that hold names from the review of a deleted or more strictly marked one.
// Its error wraps [store.ErrOvertaught] if one is left so.
func (g *Ingester) TakeBack(ctx context.Context) error {
	sums, failed := query(ctx, g.store, func(v *store.View) ([]string, error) { return v.Overtaught(ctx) })
	for _, sum := range sums {
		if err := g.unteach(ctx, sum, ""); failed == nil && !errors.Is(err, store.ErrNotFound) {
			failed = err
		}
	}
	return failed
}

// unteach analyses a report again with only the names that a marking allows. If that is empty, the report's own counts.
func (g *Ingester) unteach(ctx context.Context, sha256 string, marking intel.TLP) error {
	blank, err := g.blank()
	if err != nil {
		return err
	}
	old, err := query(ctx, g.store, func(v *store.View) (stored, error) { return load(ctx, v, sha256, blank.Meanings.Encoder) })
	if err != nil {
		return err
	}
	// Nobody asked for this analysis, so it must not cost the report its allow-list.
	if blank.Versions[configurationKey] == "" && old.report.Versions[configurationKey] != "" {
		return fmt.Errorf("%w, but %w", store.ErrOvertaught, errNoConfiguration)
	}
	result, err := g.revise(ctx, old, marking, false)
	if err == nil && result.Status == Failed {
		err = fmt.Errorf("%w, but %s", store.ErrOvertaught, result.Reason)
	}
	return err
}
