package intel

import "time"

// ReportFormat is the version of a Report's JSON form.
const ReportFormat = 1

// A Report is a Document with all that was found in it, kept or set aside.
// Each list is in a repeatable order.
type Report struct {
	Format int `json:"format"`
	// Analysed is when the analysis ran.
	Analysed time.Time `json:"analysed"`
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
	// Meanings is a by-product of the analysis, which spares a search index the work. It is empty in a Report read from JSON.
	Meanings Meanings `json:"-"`
}

// NewReport returns a report in which nothing is found yet. Its lists are empty, not nil, as the JSON form promises.
func NewReport(doc *Document) *Report {
	return &Report{
		Format: ReportFormat, Versions: map[string]string{}, Document: doc,
		Observables: []Observable{}, Rules: []Rule{}, Entities: []Entity{}, Tactics: []Tactic{}, Techniques: []Technique{}, Relations: []Relation{},
		Flow: Flow{Steps: []Step{}, Edges: []Edge{}},
	}
}
