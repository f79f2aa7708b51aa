// Package review applies analysts' decisions to an analysis.
//
// A decision keeps the findings that it is about, with their quotations. So it still holds when
// a later analysis gives a finding another id, misses it, or has its words at other offsets.
// Package edit makes decisions of what analysts ask for.
package review

import (
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// A Decision is one line of a report's log: a step, or a marking. The fields with keys are stored as JSON.
type Decision struct {
	Revision int64 `json:"-"`
	// Analysis is the number of the one that the author saw.
	Analysis int              `json:"-"`
	Author   string           `json:"-"`
	Action   intel.EditAction `json:"-"`
	// Note is a step's summary, or the author's words on a marking.
	Note string `json:"-"`
	// Marking takes the place of Replaced.
	Marking  intel.TLP `json:"-"`
	Replaced intel.TLP `json:"-"`

	// Base is the revision of the last change before it that was no step: an analysis or a marking.
	Base    int64    `json:"base"`
	Undoes  int64    `json:"undoes,omitempty"`
	Changes []Change `json:"changes,omitempty"`
	// Key is zero if the author gave none.
	Key intel.StepKey `json:"key,omitzero"`
	// Findings holds the ids of those that it left its edits' findings as.
	Findings []string `json:"findings,omitempty"`
	// Touched holds the ids of all that it changed, added or removed, also by what follows from it.
	Touched []string `json:"touched,omitempty"`
	// Restated holds the ids of the STIX objects that it added or changed.
	Restated []string `json:"restated,omitempty"`
}

// Time returns when it was made.
func (d *Decision) Time() time.Time { return time.UnixMilli(d.Revision).UTC() }

// An Operation is what a [Change] does. The words are stored.
type Operation string

// The operations.
const (
	// Put makes Was, or nothing, into Now, which is then kept and certain. Without Now, Was stays as it was.
	Put Operation = "put"
	// Drop sets Was aside.
	Drop Operation = "drop"
	// Cut takes Evidence from Was.
	Cut Operation = "cut"
	// Sign marks the report as reviewed, with the findings in Seen.
	Sign Operation = "sign"
	// Unsign takes that back.
	Unsign Operation = "unsign"
)

// A Change is an edit, or a part of one, with all that is needed to make it again on another analysis.
type Change struct {
	Operation Operation         `json:"operation"`
	State     intel.ReviewState `json:"state,omitempty"`
	Was       Item              `json:"was,omitzero"`
	Now       Item              `json:"now,omitzero"`
	// Ends holds the findings that Was or Now joins, if it is a relation.
	Ends []Item `json:"ends,omitempty"`
	// Tactic is the one that Now serves, if it is a technique.
	Tactic   *intel.Tactic    `json:"tactic,omitempty"`
	Evidence []intel.Evidence `json:"evidence,omitempty"`
	Reason   string           `json:"reason,omitempty"`
	OnlyHere bool             `json:"only_here,omitempty"`
	Seen     []string         `json:"seen,omitempty"`
}

// Subjects returns the ids of the findings that some changes set out to change.
func Subjects(changes []Change) (ids []string) {
	for _, c := range changes {
		ids = append(ids, c.Was.ID(), c.Now.ID())
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}
