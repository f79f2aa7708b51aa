package intel

import (
	"cmp"
	"time"
)

// ReportFormat is the version of a Report's JSON form.
const ReportFormat = 1

// A Report is a Document with all that was found in it, kept or set aside.
// Each list is in a repeatable order.
type Report struct {
	Format int `json:"format"`
	// Created is when a stored report that has changed since was first analysed.
	Created time.Time `json:"created,omitzero"`
	// Analysed is when the analysis ran, or when a stored report last changed.
	Analysed time.Time `json:"analysed"`
	// Modified dates the STIX objects of a stored report that has been edited. It is empty in a Report read from JSON.
	Modified Modifications `json:"-"`
	// Reviewed is when an analyst marked a stored report as reviewed. It is zero again if a new analysis finds more.
	Reviewed time.Time `json:"reviewed,omitzero"`
	// Versions names the program, catalogue and models that made the result.
	Versions    map[string]string `json:"versions"`
	Document    *Document         `json:"document"`
	Observables []Observable      `json:"observables"`
	Rules       []Rule            `json:"rules"`
	Entities    []Entity          `json:"entities"`
	Tactics     []Tactic          `json:"tactics"`
	Techniques  []Technique       `json:"techniques"`
	Relations   []Relation        `json:"relations"`
	Flow        Flow              `json:"flow"`
	// LLM is set if a language model was asked to help.
	LLM *Consultation `json:"llm,omitempty"`
	// Meanings is a by-product of the analysis, which spares a search index the work. It is empty in a Report read from JSON.
	Meanings Meanings `json:"-"`
}

// Modifications says when the content of each of a report's STIX objects last changed.
type Modifications struct {
	// ByEdit holds the times of those that an edit has changed since, by their ids.
	ByEdit map[string]time.Time
	// Others is when the report was last analysed or marked. If it is zero, [Report.Analysed] stands for it.
	Others time.Time
}

// NewReport returns a report in which nothing is found yet. Its lists are empty, not nil, as the JSON form promises.
func NewReport(doc *Document) *Report {
	return &Report{
		Format: ReportFormat, Versions: map[string]string{}, Document: doc,
		Observables: []Observable{}, Rules: []Rule{}, Entities: []Entity{}, Tactics: []Tactic{}, Techniques: []Technique{}, Relations: []Relation{},
		Flow: Flow{Steps: []Step{}, Edges: []Edge{}},
	}
}

// IsReviewed reports whether an analyst has marked the report as reviewed.
func (r *Report) IsReviewed() bool { return !r.Reviewed.IsZero() }

// FirstAnalysed returns a time that stays as the report changes.
func (r *Report) FirstAnalysed() time.Time { return cmp.Or(r.Created, r.Analysed) }
