package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// denies reports whether a sentence negates what joins the ends of a span: "X did not use Y",
// "no evidence that X used Y". It is a rule because labelled reports hold too few denials to learn from.
func denies(words wording.Words, span intel.Span) bool {
	const reach = 8
	before, _ := words.Around(span)
	// What is said of the last end lies in the words that lead up to it.
	leadUp, _ := words.Around(intel.Span{Start: words.At(max(0, intel.Locate(words, span.End-1))).Start, End: span.End})
	for _, back := range []wording.Words{leadUp.First(reach), before.First(reach)} {
		for i, word := range back {
			if slices.Contains([]string{"but", "however", "instead", "and", "whil", ",", ";", ":", ")"}, word.Stem) {
				break
			}
			if word.Class == "not" && (i == 0 || !slices.Contains([]string{"only", "just", "limit", "surpris", "new", "exception"}, back[i-1].Stem)) {
				return true
			}
		}
	}
	return false
}
