package dossier

import (
	"context"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
)

// Mark gives a report a TLP marking, stricter or more open than the one that it has. The user and the note go into its log.
// A report that would then hold corrections from a stricter one is analysed again without them, or the error is [ErrTaught].
func (b *Base) Mark(ctx context.Context, id string, marking intel.TLP, note string) (intel.Entry, error) {
	return b.ingester().Mark(ctx, b.viewer, id, marking, note)
}

// Delete removes reports whole: all of them, or on an error none. What their reviews taught other reports is taken back, as by [Base.Mark].
// It then clears the space that they took, in time that grows with all that is stored, so delete many at once.
func (b *Base) Delete(ctx context.Context, ids ...string) error {
	err := b.store.Write(ctx, func(tx *store.Tx) error { return tx.Delete(ctx, b.viewer, ids...) })
	if err != nil {
		return err
	}
	left := b.ingester().TakeBack(ctx)
	if err := b.answers.Forget(ids...); err != nil {
		left = errors.Join(left, fmt.Errorf("a language model's answers on them are not: %w", err))
	}
	if err := b.store.Scrub(ctx); err != nil {
		left = errors.Join(left, fmt.Errorf("pieces of them stay in free space until the next delete: %w", err))
	}
	if left != nil {
		return fmt.Errorf("the reports are deleted, but %w", left)
	}
	return nil
}
