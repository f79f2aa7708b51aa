package technique

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// negatives is a quick test for sentences that may deny something. The "t" ends "didn't".
const negatives prose.Cues = "not|no|never|t|neither"

// A word is one word of a sentence, in lower case, with the punctuation before it.
type word struct {
	intel.Span
	text, gap string
}

// deniedClauses returns the parts of a sentence that say that something did not
// happen. The rest still counts: "it does not write to disk and instead injects its code".
func deniedClauses(text string, sentence intel.Span) []intel.Span {
	var denied []intel.Span
	for _, clause := range clauses(text, sentence) {
		if from, ok := denialIn(clause); ok {
			denied = append(denied, intel.Span{Start: clause[from].Start, End: clause[len(clause)-1].End})
		}
	}
	return denied
}

// clauses divides a sentence at the words and marks that end the reach of a "not".
func clauses(text string, sentence intel.Span) [][]word {
	var all [][]word
	end := sentence.Start
	for span := range prose.Words(text, sentence) {
		w := word{span, strings.ToLower(text[span.Start:span.End]), text[end:span.Start]}
		end = span.End
		if n := len(all); n == 0 || opensClause(w, all[n-1]) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], w)
	}
	return all
}

func opensClause(w word, open []word) bool {
	if strings.ContainsAny(w.gap, ";—|") || strings.Contains(w.gap, ": ") {
		return true
	}
	switch w.text {
	case "but", "instead", "however", "rather", "although", "though", "while", "whereas", "because", "since", "so",
		"if", "unless", "when", "whether", "until", "which", "except", "then", "therefore", "thus":
		return true
	case "it", "they", "we":
		return open[len(open)-1].text == "and" || strings.Contains(w.gap, ",")
	}
	// A comma closes a leading "although" or "if". Elsewhere it may divide a list of what was not seen.
	return strings.Contains(w.gap, ",") &&
		(isCondition(open[0].text) || prose.Among(open[0].text, "although though while because since which"))
}

func isCondition(opening string) bool { return prose.Among(opening, "if unless when whether until so") }

// denialIn returns the index of the word from which a clause denies something.
func denialIn(clause []word) (from int, ok bool) {
	if isCondition(clause[0].text) {
		return 0, false
	}
	at := func(i int) string {
		if i < 0 || i >= len(clause) {
			return ""
		}
		return clause[i].text
	}
	for i, w := range clause {
		verb, next := at(i-1), at(i+1)
		switch {
		case w.text == "no" && (prose.Among(next, evidenceNouns) || prose.Among(at(i+2), evidenceNouns)),
			w.text == "no" && prose.Among(verb, observingVerbs),
			w.text == "never" && !prose.Among(next, "before seen"):
			return i, true
		case (w.text == "no" || w.text == "neither") && i == 0:
			return 0, holdsAny(clause, observingVerbs)
		case w.text != "not" && w.text != "t", prose.Among(next, "only just limited"):
		case prose.Among(verb, "did does do didn doesn don has have had hasn haven hadn"):
			if next == "been" && prose.Among(at(i+2), observingVerbs) {
				return 0, true
			}
			return i - 1, true
		case prose.Among(verb, "was were is are wasn weren isn aren") && prose.Among(next, observingVerbs):
			// In the passive, what is denied comes first: "PowerShell was not used".
			return subjectStart(clause, i-1), true
		}
	}
	return 0, false
}

const (
	evidenceNouns  = "evidence sign signs indication indications trace traces proof attempt attempts"
	observingVerbs = "observed seen saw found detected identified used performed attempted confirmed occurred exfiltrated"
)

// subjectStart returns where the subject of the verb at an index begins: in "a
// key that is not used", only the last words are denied.
func subjectStart(clause []word, verb int) int {
	if verb > 0 && prose.Among(clause[verb-1].text, "that and") {
		return verb
	}
	return 0
}

func holdsAny(clause []word, list string) bool {
	for _, w := range clause {
		if prose.Among(w.text, list) {
			return true
		}
	}
	return false
}
