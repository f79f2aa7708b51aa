package store

import (
	"context"
	"math"
	"slices"
)

// Delete removes reports with their originals, analyses, decisions and all that was derived from them.
// What they had published is revoked. Their bytes stay in the database's free space until [Store.Scrub].
func (t *Tx) Delete(ctx context.Context, viewer Viewer, sha256s ...string) error {
	var ids []int64
	// Locks that are taken in one order cannot deadlock.
	for _, sum := range slices.Compact(slices.Sorted(slices.Values(sha256s))) {
		id, _, err := t.lock(ctx, viewer, sum)
		if err != nil {
			return err
		}
		if err := t.forget(ctx, id); err != nil {
			return err
		}
		if err := t.forgetTask(ctx, sum); err != nil {
			return err
		}
		if err := t.exec(ctx, `DELETE FROM reports WHERE id = ?`, id); err != nil {
			return err
		}
		ids = append(ids, id)
	}
	// This takes the clock, so it comes after all other locks.
	for _, id := range ids {
		if err := t.conceal(ctx, id, math.MaxInt32); err != nil {
			return err
		}
	}
	return nil
}

// Scrub clears what deleted reports left behind. It takes time in proportion to all that is stored.
func (s *Store) Scrub(ctx context.Context) error { return s.Explain(s.engine.scrub(ctx, s.writer)) }
