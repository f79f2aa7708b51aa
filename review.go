package dossier

import (
	"context"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/review"
	"github.com/dossier-cti/dossier/internal/store/review/edit"
)

// ErrBadEdit says that an edit is incomplete, or does not fit the report. The error that wraps it says why.
var ErrBadEdit = edit.ErrInvalid

// A Conflict is the error for an edit that would overwrite someone else's unseen. It has the
// id of the Finding, and the other Step with its author and summary, and its text says who did what.
type Conflict = edit.Conflict

// Review returns the report with an id as analysts have left it, with its revision and its history.
func (b *Base) Review(ctx context.Context, id string) (intel.Review, error) {
	return ask(ctx, b, func(v *store.View) (intel.Review, error) { return v.Review(ctx, id) })
}

// ReviewSince returns what has changed in a report since a revision. It is cheap if nothing has.
func (b *Base) ReviewSince(ctx context.Context, id string, revision int64) (intel.ReviewUpdate, error) {
	return ask(ctx, b, func(v *store.View) (intel.ReviewUpdate, error) { return v.Since(ctx, id, revision) })
}

// Edit makes edits in order, as one step of the user's: all of them, or on an error none. seen is the revision that the
// user has before them. It returns all that has changed since then, by anyone, and the last of its steps is this one.
//
// The error is a [*Conflict] if another user has changed one of the same findings since, and wraps [ErrBadEdit] if an edit is wrong.
func (b *Base) Edit(ctx context.Context, id string, seen int64, edits ...intel.Edit) (intel.ReviewUpdate, error) {
	return b.EditFrom(ctx, id, intel.StepKey{}, seen, edits...)
}

// EditFrom is [Base.Edit] for one of several windows that a user may have open. It is safe to repeat with the same key.
func (b *Base) EditFrom(ctx context.Context, id string, key intel.StepKey, seen int64, edits ...intel.Edit) (intel.ReviewUpdate, error) {
	return change(ctx, b, func(tx *store.Tx) (intel.ReviewUpdate, error) {
		return tx.Edit(ctx, b.viewer, id, edit.Request{Edits: edits, Seen: seen, Key: key, Catalog: b.catalog})
	})
}

// Joints returns the relations that may join two of a report's findings, in either direction.
func (b *Base) Joints(ctx context.Context, id, one, other string) ([]intel.Joint, error) {
	report, err := b.Report(ctx, id)
	if err != nil {
		return nil, err
	}
	draft, joints := review.Replay(report, nil), []intel.Joint{}
	for _, ends := range [][2]string{{one, other}, {other, one}} {
		if draft.Get(ends[0]) == (review.Item{}) {
			return nil, fmt.Errorf("%w: the report has no finding %.60q", ErrBadEdit, ends[0])
		}
		for _, verb := range review.Verbs(draft.Get(ends[0]), draft.Get(ends[1])) {
			joints = append(joints, intel.Joint{Source: ends[0], Relation: verb, Target: ends[1]})
		}
	}
	return joints, nil
}

// Techniques looks up ATT&CK's techniques by an id, the start of one, or the starts of words in their names.
// The closest come first. most defaults to 20.
func (b *Base) Techniques(query string, most int) []intel.KnownTechnique {
	return edit.Techniques(b.catalog.Attack(), query, limit(most, 20))
}
