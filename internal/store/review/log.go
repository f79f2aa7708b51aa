package review

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// A Log is a report's decisions, the oldest first.
type Log []Decision

// Undone returns the revisions of the steps that are taken back. An undo that is undone takes nothing back.
func (l Log) Undone() map[int64]bool {
	undone := map[int64]bool{}
	for _, d := range slices.Backward(l) {
		if d.Undoes != 0 && !undone[d.Revision] {
			undone[d.Undoes] = true
		}
	}
	return undone
}

// Since returns the decisions after a revision.
func (l Log) Since(revision int64) Log {
	i, _ := slices.BinarySearchFunc(l, revision+1, func(d Decision, r int64) int { return cmp.Compare(d.Revision, r) })
	return l[i:]
}

// Through returns the log as it was after a step that its author now sends again, or nil if the step is new.
func (l Log) Through(author string, key intel.StepKey, seen int64) Log {
	unseen := l.Since(seen)
	i := slices.IndexFunc(unseen, func(d Decision) bool { return d.Author == author && d.Key == key })
	if i < 0 || key.Window == "" {
		return nil
	}
	return l[:len(l)-len(unseen)+i+1]
}

// Base returns the revision of the last analysis or marking, given the report's present one.
func (l Log) Base(present int64) int64 {
	if last := len(l) - 1; last >= 0 && l[last].Revision == present && l[last].Action != intel.EditMark {
		return l[last].Base
	}
	return present
}

// History tells of the decisions.
func (l Log) History() []intel.ReviewStep {
	steps, undone := make([]intel.ReviewStep, len(l)), l.Undone()
	for i, d := range l {
		steps[i] = d.Step()
		steps[i].Undone = undone[d.Revision]
	}
	return steps
}

// Step tells of a decision.
func (d *Decision) Step() intel.ReviewStep {
	step := intel.ReviewStep{Revision: d.Revision, Time: d.Time(), Author: d.Author, Action: d.Action, Summary: d.Note, Findings: d.Findings, Undoes: d.Undoes}
	if d.Action == intel.EditMark {
		step.Summary = WithReason("marked the report TLP:"+string(d.Marking), d.Note)
	}
	return step
}

// WithReason adds a reason to some words, if there is one.
func WithReason(words, reason string) string {
	if reason == "" {
		return words
	}
	return words + ": " + reason
}

// Who names an author, who may have no name.
func Who(author string) string { return cmp.Or(author, "an analyst") }

// marking returns the last that the log gives. If a later analysis states a stricter one than any author saw, that holds too.
func (l Log) marking(stated intel.TLP) intel.TLP {
	var given, seen intel.TLP
	for _, d := range l {
		if d.Action == intel.EditMark {
			given, seen = d.Marking, seen.Stricter(d.Replaced)
		}
	}
	if seen.Stricter(stated) != seen {
		return given.Stricter(stated)
	}
	return given
}

// Signed returns the step that marked the report as reviewed, or nil if none stands or the review was reopened.
func (l Log) Signed() (step *Decision) {
	undone := l.Undone()
	for i, d := range l {
		for _, c := range d.Changes {
			switch {
			case undone[d.Revision]:
			case c.Operation == Sign:
				step = &l[i]
			case c.Operation == Unsign:
				step = nil
			}
		}
	}
	return step
}
