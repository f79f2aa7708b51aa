package technique

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// A Literal is a place where a report gives a tactic or technique in so many words.
type Literal struct {
	intel.Span
	// ID is the active one.
	ID string
}

// Literals returns the ids that a report affirms and the names in its own table, in order. It needs no model.
// affirms tells whether any other place speaks of the attack, and is not advice, a denial or a reference.
func Literals(in Input, cat *catalog.Catalog) (literals []Literal, affirms func(intel.Span) bool) {
	r, book := readReport(in), newLedger(in.Doc, cat.Attack())
	book.addStated(r)
	book.addNamed(r, cat)
	for id, claims := range book.claims {
		for _, c := range claims {
			if c.setAside == "" {
				literals = append(literals, Literal{c.match, id})
			}
		}
	}
	slices.SortFunc(literals, func(a, b Literal) int { return cmp.Or(a.Start-b.Start, cmp.Compare(a.ID, b.ID)) })
	return literals, func(s intel.Span) bool {
		i := intel.Locate(r.passages, s.Start)
		return i >= 0 && r.passages[i].tellsOfAttack() && r.passages[i].objection(s) == ""
	}
}

// IDSpans returns the places of all that has the shape of a tactic's or technique's id, in order.
func IDSpans(text string) (spans []intel.Span) {
	for w := range writtenIDs(text) {
		spans = append(spans, w.Span)
	}
	return spans
}
