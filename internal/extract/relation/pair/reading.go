package pair

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// A reading is what a little grammar makes of the words between two names: the class of their
// verb, and which name does it. It lets "A drops B" teach the classifier about "B is loaded by A".
type reading struct {
	verb      string
	firstActs bool
}

// read takes the words before the first name, nearest first, those between the two, and those after the second.
func read(before, between, after wording.Words) reading {
	const reach = 8
	last := len(between) - 1
	for last >= 0 && !between[last].IsVerb() {
		last--
	}
	if last < 0 {
		// "B, a new A variant", "B, which A drops", and "a variant of A that we call B".
		if next, _ := after.PastList(); slices.ContainsFunc(next.First(2), wording.Word.IsVerb) && len(between) <= 2*reach {
			return reading{"later " + next[slices.IndexFunc(next, wording.Word.IsVerb)].Class, next.First(2).Has("variant")}
		}
		if before.First(reach/2).Has("variant") && len(between) <= reach {
			return reading{"variant", false}
		}
		if i := slices.IndexFunc(between, func(w wording.Word) bool { return w.Class == "sited" }); i >= 0 && between.At(i+1).Stem == "on" {
			return reading{"variant", true}
		}
		return reading{}
	}
	verb, rest := between[last].Class, between[last+1:]
	if len(rest) > 2*reach {
		return reading{}
	}
	if verb == "variant" || verb == "ancestor" {
		// "B is a variant of A", but "A's new variant, B". A predecessor goes the other way.
		ofSecond := rest.First(3).Has("of", "from") || rest.First(1).Has("to", "for") || rest.At(0).Stem == "on"
		return reading{"variant", ofSecond == (verb == "variant")}
	}
	// In "B and its loader, A", the verb is a noun for the second name.
	if strings.HasSuffix(between[last].Stem, "er") && verb != "deliver" && slices.ContainsFunc(between[max(0, last-3):last], isPossessive) {
		return reading{verb, false}
	}
	lead := between[max(0, last-3):last]
	agent := rest.Has("by") || rest.First(3).Has("via") || verb == "fetch" && rest.First(2).Has("from")
	// In "B is delivered using A", the last verb only brings in the agent.
	if verb == "use" && len(lead) > 0 && slices.ContainsFunc(lead, wording.Word.IsVerb) && slices.ContainsFunc(between[:last], wording.Word.IsAuxiliary) {
		return reading{lead[slices.IndexFunc(lead, wording.Word.IsVerb)].Class, false}
	}
	return reading{verb, !agent && !isPassive(between[:last+1])}
}

// isPassive reports whether the words after a name make it the one that is dropped or delivered.
func isPassive(after wording.Words) bool {
	verb := slices.IndexFunc(after, wording.Word.IsVerb)
	return verb > 0 && after[verb].Past && after[verb:][:1].Has("drop", "fetch", "deliver") && slices.ContainsFunc(after[:verb], wording.Word.IsAuxiliary)
}

func isPossessive(w wording.Word) bool { return w.Stem == "its" || w.Stem == "their" || w.Stem == "s" }
