package intel

import "time"

// ReviewState is what analysts have said of a finding. It is empty if they have said nothing.
type ReviewState string

// The states. All but Rejected make a finding certain.
const (
	Accepted ReviewState = "accepted"
	Rejected ReviewState = "rejected"
	// Changed was retyped, renamed, merged or split.
	Changed ReviewState = "changed"
	Added   ReviewState = "added"
)

// Confirmed reports whether an analyst stands behind a finding in this state.
func (s ReviewState) Confirmed() bool { return s != "" && s != Rejected }

// The methods of findings that come of a review.
const (
	// MethodAnalyst is that of one which an analyst added or changed.
	MethodAnalyst = "analyst"
	// MethodRemembered is that of a value which is set aside because another report's review rejected it.
	MethodRemembered = "earlier-review"
)

// A Review is a stored report as analysts have left it, with its history. Each finding has its state as "review".
//
//	{"revision": 1799276400123, "report": REPORT, "history": [STEP]}
type Review struct {
	// Revision grows with each change to the report. An edit names the one that its author saw.
	Revision int64   `json:"revision"`
	Report   *Report `json:"report"`
	// History starts with the oldest.
	History []ReviewStep `json:"history"`
}

// A ReviewStep is the edits that one analyst made at once, and that are undone together.
//
//	{"revision": 1799276400123, "time": "2027-01-06T23:00:00.123Z", "author": "ana", "action": "reject",
//	 "summary": "rejected the domain wren.example: a sinkhole", "findings": ["domain-5f1c…"]}
type ReviewStep struct {
	// Revision is the one that the step made, and identifies it.
	Revision int64     `json:"revision"`
	Time     time.Time `json:"time"`
	Author   string    `json:"author"`
	// Action is that of its first edit.
	Action EditAction `json:"action"`
	// Summary says what was done, in words that follow the author's name. It holds text of the report.
	Summary string `json:"summary"`
	// Findings holds the ids of those that its edits were about, as they were after it.
	Findings []string `json:"findings,omitempty"`
	// Undoes is the revision of the step that an undo or redo takes back.
	Undoes int64 `json:"undoes,omitempty"`
	// Undone says that a later step has taken this one back.
	Undone bool `json:"undone,omitempty"`
}

// A ReviewUpdate is what has changed in a report since a revision. If nothing has, it holds only that revision.
//
//	{"revision": 1799276400123, "steps": [STEP], "changed": {"observables": [OBSERVABLE], "relations": [RELATION]}, "removed": [ID]}
type ReviewUpdate struct {
	Revision int64        `json:"revision"`
	Steps    []ReviewStep `json:"steps,omitempty"`
	// Changed holds the findings that are new or differ, and Removed the ids that are no more.
	Changed Findings `json:"changed,omitzero"`
	Removed []string `json:"removed,omitempty"`
	// Reload says that the report has a new analysis or marking, which Changed and Removed do not cover.
	Reload bool `json:"reload,omitempty"`
	// Reviewed is the report's, if anything has changed.
	Reviewed time.Time `json:"reviewed,omitzero"`
}

// Findings holds some of a report's findings, under the keys that they have there.
type Findings struct {
	Observables []Observable `json:"observables,omitempty"`
	Rules       []Rule       `json:"rules,omitempty"`
	Entities    []Entity     `json:"entities,omitempty"`
	Tactics     []Tactic     `json:"tactics,omitempty"`
	Techniques  []Technique  `json:"techniques,omitempty"`
	Relations   []Relation   `json:"relations,omitempty"`
	// Flow is the whole of it.
	Flow *Flow `json:"flow,omitempty"`
}

// A Correction is what a review has taught a knowledge base for the reports that follow.
type Correction struct {
	// ID is the same for all that is said of one value or name.
	ID string `json:"id"`
	// Kind is an [ObservableKind] for a value that stays rejected, and an [EntityKind] for a name that is looked for.
	Kind    string   `json:"kind"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	// State is Rejected for a value, and Added or Changed for a name.
	State ReviewState `json:"state"`
	// Report is the id of the reviewed report. The remark has its marking.
	Report string `json:"report"`
	Remark
}
