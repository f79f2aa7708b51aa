// Package train fits the technique model: [ReadPublic] or a caller builds a
// [Corpus], [Train] turns it into a model, and [ScoreTable] measures the result.
package train

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// A Corpus is all that a model learns from. Its labels are active ids of the catalogue that it is trained with.
type Corpus struct {
	Examples []Example
	// Reports are those that examples were cut from. Each is held out in turn to calibrate the confidences.
	Reports []Report
	// Cited are reports with some of their techniques, and no word on which sentence shows them.
	Cited []Report
}

// An Example is a sentence or phrase with its techniques and tactics, if it has any.
type Example struct {
	Text   string
	Labels []string
	Scope  *Scope
	// Weight is how much it counts, beside 1 for one of ATT&CK's procedure examples.
	Weight float32
	// Origins names the reports that it comes from, so that it is held out with them.
	Origins []string
	// Thorough says that its labeller gave techniques more readily than people do.
	Thorough bool
}

// A Report is a whole text with its techniques and tactics.
type Report struct {
	Name, Text string
	Labels     []string
	Scope      *Scope
	// Familiar says that the encoder was tuned on it, and so reads it better than it would a new report.
	Familiar bool
}

// A Scope says what a set's labellers looked for. Outside it, a missing label means nothing.
type Scope struct {
	Domain intel.Domain
	// Only lists the techniques that were labelled, or is empty for all of the domain's.
	Only []string
	// SubTechniques says that a parent alone as a label means that none of its sub-techniques fits.
	SubTechniques bool
}

// judges reports whether a report in this scope would have had the label if it deserved it.
func (s *Scope) judges(label intel.AttackRef) bool {
	if len(s.Only) > 0 {
		return slices.Contains(s.Only, label.ID)
	}
	return label.Domain == s.Domain && (s.SubTechniques || catalog.ParentOf(label.ID) == label.ID)
}

// covers reports whether labels holds the id or one of its sub-techniques.
func covers(labels []string, id string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return label == id || catalog.ParentOf(label) == id })
}
