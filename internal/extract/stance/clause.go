// Package stance tells what a report asserts from what it denies, supposes or only brings in for comparison.
//
// These are rules, because labelled reports hold too few such sentences for a classifier to learn them.
package stance

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// Clause returns the part of a sentence's words that makes one claim about what stands at an offset.
func Clause(words wording.Words, offset int) wording.Words {
	start := 0
	for i, word := range words {
		if i > start && opensClause(words[start:i], words[i:]) {
			if word.Start > offset {
				return words[start:i]
			}
			start = i
		}
	}
	return words[start:]
}

func opensClause(earlier, rest wording.Words) bool {
	switch rest[0].Stem {
	case ";", "whil", "whilst", "wherea", "but", "although", "though", "meanwhil":
		return true
	case "and", ",":
		return rest.At(1).IsName() && earlier.Has(rest[1].Class) && isSubject(earlier, rest[1:])
	}
	return false
}

// isSubject reports whether the name that opens some words starts a claim like an earlier one, and is no entry in a list.
func isSubject(earlier, words wording.Words) bool {
	name, next := words[0], words.At(1)
	verb := slices.IndexFunc(earlier, wording.Word.IsVerb)
	switch {
	case verb < 0:
		return false
	case next.Stem == "by":
		// "B was used by A and D by C".
		return earlier.Has("by") && words.At(2).IsName()
	case name.Class == "<actor>":
		// "A hit B, and C then hit D".
		return earlier[:verb].Has("<actor>") && !earlier[max(0, len(earlier)-2):].Closes("<actor>|<actor> ,")
	}
	return next.IsVerb() && !next.Past
}

// Sides returns the words of a name's clause that stand before and after the list that holds it, both in reading order.
func Sides(words wording.Words, name intel.Span) (lead, rest wording.Words) {
	before, after := Clause(words, name.Start).Around(name)
	before, _ = before.PastList()
	rest, _ = after.PastList()
	return before.Reversed(), rest
}
