package dossier

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/store"
)

// ErrNoCorrection says that nothing is remembered of a value or name, or nothing within the clearance.
var ErrNoCorrection = errors.New("no such correction; dossier corrections lists those that are remembered")

// Corrections returns what reviews have taught for later reports, the newest first: the values that stay rejected, and the team's names.
func (b *Base) Corrections(ctx context.Context) ([]intel.Correction, error) {
	all, err := ask(ctx, b, func(v *store.View) ([]intel.Correction, error) { return v.Corrections(ctx) })
	return memory.InForce(all), err
}

// Forget keeps corrections from other reports, and returns them: all, or on an error none. Each is named
// by its id, value or name. The reports that they were made in stay as they were reviewed.
func (b *Base) Forget(ctx context.Context, references ...string) (forgotten []intel.Correction, err error) {
	all, err := b.Corrections(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, reference := range references {
		before := len(ids)
		for _, c := range all {
			if c.ID == reference || slices.ContainsFunc(append([]string{c.Name}, c.Aliases...), sameAs(reference)) {
				forgotten, ids = append(forgotten, c), append(ids, c.ID)
			}
		}
		if len(ids) == before {
			return nil, fmt.Errorf("%.80q: %w", reference, ErrNoCorrection)
		}
	}
	return forgotten, b.store.Write(ctx, func(tx *store.Tx) error { return tx.Forget(ctx, b.viewer, ids...) })
}

// sameAs returns a test for what a user typed, in any letter case and defanged or not.
func sameAs(typed string) func(string) bool {
	value, _ := scan.Typed(scan.Refang(typed))
	return func(name string) bool { return strings.EqualFold(name, typed) || name == value.Value }
}
