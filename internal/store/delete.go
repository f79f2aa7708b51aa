package store

import (
	"context"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/store/review"
)

// Delete removes reports with their originals, analyses, decisions and all that was derived from them. What they had published is revoked,
// and the values that they had rejected come back in other reports. Their bytes stay in the database's free space until [Store.Scrub].
func (t *Tx) Delete(ctx context.Context, viewer Viewer, sha256s ...string) error {
	var gone []review.Lesson
	for _, sum := range slices.Compact(slices.Sorted(slices.Values(sha256s))) {
		id, _, err := t.lock(ctx, viewer, sum)
		if err != nil {
			return err
		}
		lessons, err := t.lessons(ctx, id)
		if gone = append(gone, lessons...); err != nil {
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
		if err := t.conceal(ctx, id, math.MaxInt32); err != nil {
			return err
		}
	}
	return t.reconsider(ctx, 0, gone)
}

// Scrub clears what deleted reports left behind. It takes time in proportion to all that is stored.
func (s *Store) Scrub(ctx context.Context) error { return s.Explain(s.engine.scrub(ctx, s.writer)) }
