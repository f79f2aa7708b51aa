// Package edit checks what an analyst asks for against a report, and makes a decision of it for the report's log.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// MaxEdits bounds the edits of one step.
const MaxEdits = 50_000

// ErrInvalid says that an edit is incomplete, or does not fit the report.
var ErrInvalid = errors.New("the edit cannot be made")

// A Request is the edits of one step.
type Request struct {
	Edits []intel.Edit
	// Seen is the revision that the author saw.
	Seen    int64
	Key     intel.StepKey
	Catalog *catalog.Catalog
}

// A Result is a report before a step and after it.
type Result struct {
	Before *intel.Report
	// Taught holds the lessons before it.
	Taught []review.Lesson
	After  *review.Draft
}

// Decide fills in a new decision, which has its author, revision and base. Its error is a [*Conflict], or wraps [ErrInvalid].
func (r Request) Decide(analysis *intel.Report, log review.Log, d *review.Decision) (Result, error) {
	if len(r.Edits) == 0 || len(r.Edits) > MaxEdits {
		return Result{}, fmt.Errorf("%w: a step has from 1 to %d edits", ErrInvalid, MaxEdits)
	}
	// A revision from the future, such as another report's, would hide every other step.
	if r.Seen > d.Base && (len(log) == 0 || r.Seen > log[len(log)-1].Revision) {
		return Result{}, fmt.Errorf("%w: the report has had no revision %d; give the one that came with it", ErrInvalid, r.Seen)
	}
	// Each signature lists all findings, so many in one step would swell the log.
	if first := slices.IndexFunc(r.Edits, signs); first >= 0 && slices.ContainsFunc(r.Edits[first+1:], signs) {
		return Result{}, fmt.Errorf("%w: a step marks the report as reviewed at most once", ErrInvalid)
	}
	draft := review.Replay(analysis, log)
	result := Result{draft.Report(), draft.Lessons(), draft}
	if d.Action = r.Edits[0].Action; len(r.Edits) == 1 && (d.Action == intel.EditUndo || d.Action == intel.EditRedo) {
		if err := undo(log, r.Edits[0], r.Seen, d); err != nil {
			return result, err
		}
		result.After = review.Replay(analysis, append(slices.Clip(log), *d))
		return result, nil
	}
	e, others := editor{draft, r.Catalog}, rivalsOf(log.Since(r.Seen), d)
	var summaries []string
	for i, edit := range r.Edits {
		if err := others.check(edit.Finding, edit.Into); err != nil {
			return result, err
		}
		// After a new analysis, offsets may have moved and there may be findings that the author has not seen.
		if r.Seen < d.Base && (edit.Span != nil && edit.Quote == "" || edit.Mentions != nil || edit.Action == intel.EditReviewed) {
			return result, &Conflict{}
		}
		changes, summary, err := e.changes(edit)
		if err != nil {
			if len(r.Edits) > 1 {
				err = fmt.Errorf("edit %d: %w", i+1, err)
			}
			return result, cmp.Or(others.check(edit.Source, edit.Target), fmt.Errorf("%w: %w", ErrInvalid, err))
		}
		if err := others.check(review.Subjects(changes)...); err != nil {
			return result, err
		}
		for j := range changes {
			changes[j].OnlyHere = changes[j].OnlyHere || edit.OnlyHere
			draft.Make(&changes[j], d)
		}
		d.Changes, summaries = append(d.Changes, changes...), append(summaries, summary)
		for _, c := range changes {
			if id := cmp.Or(c.Now, c.Was).ID(); id != "" && (len(d.Findings) == 0 || d.Findings[len(d.Findings)-1] != id) {
				d.Findings = append(d.Findings, id)
			}
		}
	}
	d.Note = summarise(summaries)
	return result, nil
}

func signs(edit intel.Edit) bool { return edit.Action == intel.EditReviewed }

// An editor turns edits into changes to a draft, which it does not make.
type editor struct {
	draft   *review.Draft
	catalog *catalog.Catalog
}

// changes also says what they do.
func (e editor) changes(edit intel.Edit) (changes []review.Change, summary string, err error) {
	switch edit.Action {
	case intel.EditAdd:
		return e.add(edit)
	case intel.EditReviewed:
		sign := review.Change{Operation: review.Sign}
		for it := range e.draft.All() {
			if it.Kept() && it.Step == nil {
				sign.Seen = append(sign.Seen, it.ID())
			}
		}
		return []review.Change{sign}, "marked the report as reviewed", nil
	case intel.EditReopen:
		return []review.Change{{Operation: review.Unsign}}, "reopened the review", nil
	case intel.EditUndo, intel.EditRedo:
		return nil, "", errors.New("an undo or redo is a step of its own")
	default:
	}
	action, known := map[intel.EditAction]func(review.Item, intel.Edit) ([]review.Change, string, error){
		intel.EditAccept: e.accept, intel.EditRestore: e.accept, intel.EditReject: e.reject, intel.EditUncite: e.uncite,
		intel.EditRetype: e.retype, intel.EditRename: e.retype, intel.EditMerge: e.merge, intel.EditSplit: e.split,
	}[edit.Action]
	if !known {
		return nil, "", fmt.Errorf("%.40q is no action", edit.Action)
	}
	it, err := e.get(edit.Finding)
	if err != nil {
		return nil, "", err
	}
	return action(it, edit)
}

func (e editor) get(id string) (review.Item, error) {
	it := e.draft.Get(id)
	if it == (review.Item{}) {
		return it, fmt.Errorf("the report has no finding %.60q", id)
	}
	return it, nil
}

// change adds the ends of the relations that a change is about.
func (e editor) change(c review.Change) []review.Change {
	for _, r := range []*intel.Relation{c.Was.Relation, c.Now.Relation} {
		if r == nil {
			continue
		}
		for _, id := range []string{r.Source, r.Target} {
			end := e.draft.Get(id).Clone()
			end.Finding().Evidence = end.Finding().Evidence[:1]
			c.Ends = append(c.Ends, end)
		}
	}
	return []review.Change{c}
}

func (e editor) put(state intel.ReviewState, was, now review.Item) []review.Change {
	c := review.Change{Operation: review.Put, State: state, Was: was, Now: now}
	if t := cmp.Or(now, was).Technique; t != nil && (now != review.Item{} || !was.Kept()) {
		c.Tactic = e.tacticOf(t, was)
	}
	return e.change(c)
}
