package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// Mark gives a report a marking, as a decision in its log, and returns its entry. Rejected values
// come and go with it, here and in the reports that this one's review reaches. It opens up no report that is then overtaught.
func (t *Tx) Mark(ctx context.Context, viewer Viewer, sha256 string, marking intel.TLP, note string) (Entry, error) {
	before, err := t.View(viewer).Entry(ctx, sha256)
	if err == nil {
		err = t.mark(ctx, viewer, sha256, marking, note)
	}
	// The report may now be above the viewer's clearance, as some of its near-copies may always have been.
	outcome, err := t.outcome(ctx, sha256, true, err)
	outcome.Entry.Copies = before.Copies
	return outcome.Entry, err
}

func (t *Tx) mark(ctx context.Context, viewer Viewer, sha256 string, marking intel.TLP, note string) error {
	if marking.Stricter(intel.TLPClear) != marking {
		return fmt.Errorf("%q is no TLP marking", marking)
	}
	id, number, err := t.lock(ctx, viewer, sha256)
	if err != nil {
		return err
	}
	s, err := t.View(viewer).state(ctx, sha256)
	if err != nil {
		return err
	}
	d := review.Decision{Analysis: number, Author: viewer.Name, Action: intel.EditMark, Note: note, Marking: marking, Replaced: s.reviewed().Document.TLP}
	if d.Revision, err = t.stamp(ctx); err != nil {
		return err
	}
	if err := t.record(ctx, id, &d); err != nil {
		return err
	}
	if err := t.describe(ctx, id, number, d.Revision, review.Apply(s.recalled(), append(s.log, d))); err != nil {
		return err
	}
	if level(marking) < s.level {
		if err := t.refuseOvertaught(ctx, sha256); err != nil {
			return err
		}
	}
	if err := t.recall(ctx, sha256); err != nil {
		return err
	}
	lessons, err := t.lessons(ctx, id)
	if err != nil {
		return err
	}
	return t.reconsider(ctx, id, lessons)
}

// Restrict is like [Tx.Mark], but leaves a report whose marking is as strict already. It is for a viewer who has shown the
// report's bytes, and so reaches one above their clearance too. Only one who sees an unmarked report can give it a more open marking.
func (t *Tx) Restrict(ctx context.Context, viewer Viewer, sha256 string, least intel.TLP) (Outcome, error) {
	owner := Owner(viewer.Name)
	_, entry, err := t.lockEntry(ctx, owner, sha256)
	if err != nil || entry.TLP.Stricter(least) == entry.TLP || !viewer.Sees(entry.TLP) && level(least) < level(entry.TLP) {
		return Outcome{false, entry}, err
	}
	entry, err = t.Mark(ctx, owner, sha256, least, "")
	return Outcome{true, entry}, err
}

// waiting returns all that came with the original of a task, less its bytes. It is empty if there is none.
func (t *Tx) waiting(ctx context.Context, sha256 string) (original intel.Original, err error) {
	carriers, err := column[[]byte](ctx, t, `SELECT carrier FROM tasks WHERE sha256 = ? AND carrier <> ''`, sha256)
	if err == nil && len(carriers) > 0 {
		err = json.Unmarshal(carriers[0], &original)
	}
	return original, err
}

// restrictTask gives a task's original at least a marking. A job that has read it already loses the task to a new one.
func (t *Tx) restrictTask(ctx context.Context, sha256 string, least intel.TLP) error {
	original, err := t.waiting(ctx, sha256)
	if err != nil || original.Defaults.TLP.Stricter(least) == original.Defaults.TLP {
		return err
	}
	original.Defaults.TLP = least
	carrier, err := json.Marshal(original)
	if err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE tasks SET carrier = ?, job = 0 WHERE sha256 = ?`, string(carrier), sha256)
}
