package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// A Conflict refuses a step that would overwrite another unseen. None of its edits is made.
type Conflict struct {
	// Finding is the id of the one that both are about.
	Finding string `json:"finding,omitempty"`
	// Step is the other one. It is nil if the report was analysed anew, so that offsets may have moved.
	Step *intel.ReviewStep `json:"step,omitempty"`
}

func (c *Conflict) Error() string {
	if c.Step == nil {
		return "the report has changed meanwhile; load it again"
	}
	return fmt.Sprintf("meanwhile, %s %s", review.Who(c.Step.Author), c.Step.Summary)
}

// rivals holds the last decision that touched each finding.
type rivals map[string]*review.Decision

// rivalsOf leaves out the steps from a new one's own window, which may not have caught up with them.
func rivalsOf(unseen review.Log, next *review.Decision) rivals {
	all := rivals{}
	for i, d := range unseen {
		if d.Author != next.Author || d.Key.Window != next.Key.Window {
			for _, id := range d.Touched {
				all[id] = &unseen[i]
			}
		}
	}
	return all
}

func (r rivals) check(ids ...string) error {
	for _, id := range ids {
		if d := r[id]; d != nil {
			return &Conflict{id, new(d.Step())}
		}
	}
	return nil
}

// undo makes a decision that takes a step back, unless a later one that stands builds on it.
func undo(log review.Log, edit intel.Edit, seen int64, d *review.Decision) error {
	undone := log.Undone()
	step, err := chosen(log, undone, edit, d.Author)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if edit.Step == 0 && step.Revision > seen && step.Key.Window != d.Key.Window {
		return &Conflict{Step: new(step.Step())}
	}
	later := rivals{}
	for _, other := range log.Since(step.Revision) {
		if undone[other.Revision] {
			continue
		}
		for _, id := range review.Subjects(other.Changes) {
			later[id] = &other
		}
		for _, c := range other.Changes {
			for _, end := range c.Ends {
				// A relation needs its ends only to be there.
				if step.Action != intel.EditAccept {
					later[end.ID()] = &other
				}
			}
		}
	}
	d.Undoes, d.Findings, d.Action = step.Revision, step.Findings, intel.EditUndo
	original := strings.TrimPrefix(strings.TrimPrefix(step.Note, undid), redid)
	if d.Note = undid + original; step.Action == intel.EditUndo {
		d.Action, d.Note = intel.EditRedo, redid+original
	}
	return later.check(step.Touched...)
}

const undid, redid = "took back: ", "made again: "

// chosen returns the step that an undo or redo means.
func chosen(log review.Log, undone map[int64]bool, edit intel.Edit, author string) (*review.Decision, error) {
	for _, d := range slices.Backward(log) {
		standing := d.Author == author && !undone[d.Revision] && d.Action != intel.EditMark
		switch {
		case edit.Step != 0:
			if d.Revision == edit.Step && !standing {
				return nil, errors.New("only a step of your own can be undone, and only once")
			} else if d.Revision == edit.Step {
				return &d, nil
			}
		case !standing || d.Action == intel.EditRedo:
		case (d.Action == intel.EditUndo) == (edit.Action == intel.EditRedo):
			return &d, nil
		case edit.Action == intel.EditRedo:
			// As in any editor, a new step ends what could be redone.
			return nil, errors.New("you have nothing to redo")
		}
	}
	return nil, fmt.Errorf("you have nothing to %s", edit.Action)
}
