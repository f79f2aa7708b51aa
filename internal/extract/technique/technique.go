// Package technique finds the ATT&CK tactics and techniques of a report: those
// that it states, by id or in its own table, and those that it only describes.
package technique

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
)

// Input is one report.
type Input struct {
	Doc     *intel.Document
	Outline outline.Outline
	// Rules holds the places of YARA, Sigma and Snort rules, in order.
	Rules []intel.Span
}

// An Extractor finds tactics and techniques. It is safe for concurrent use.
type Extractor struct {
	cat *catalog.Catalog
}

// New returns an extractor with the embedded model, which loads on first use.
func New(cat *catalog.Catalog) *Extractor { return &Extractor{cat: cat} }

// Version identifies the model's weights.
func (e *Extractor) Version() string { return "none" }

// Extract returns a report's tactics and techniques, kept and set aside.
func (e *Extractor) Extract(in Input) ([]intel.Tactic, []intel.Technique, error) {
	book := newLedger(in.Doc, e.cat.Attack())
	book.addStated(in)
	return book.tactics(), book.techniques(), nil
}
