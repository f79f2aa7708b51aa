package technique

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

const reasonDoubted = "the language model did not find it in its best passages"

// An Opinion is what a second reader makes of a report. It never overrules what the report itself states.
type Opinion struct {
	// Seen holds the techniques that it found.
	Seen []Lead
	// Doubted holds the parent techniques that it looked for and did not find.
	Doubted []string
}

// doubt returns the candidates, with those that are doubted set aside.
func (o Opinion) doubt(found []Candidate) []Candidate {
	found = slices.Clone(found)
	for i, c := range found {
		if slices.Contains(o.Doubted, catalog.ParentOf(c.ID)) {
			found[i].SetAside = cmp.Or(c.SetAside, reasonDoubted)
		}
	}
	return found
}

// addSeen enters what no other claim has already.
func (l *ledger) addSeen(seen []Lead) {
	// Going backwards by id puts sub-techniques before their parent.
	for _, lead := range slices.SortedFunc(slices.Values(seen), func(a, b Lead) int { return cmp.Compare(b.ID, a.ID) }) {
		if l.kept(lead.ID) || l.refined(lead.ID, "") {
			continue
		}
		for _, place := range lead.Places {
			l.add(lead.ID, claim{match: place, confidence: min(lead.Confidence, namedConfidence), method: intel.MethodLLM})
		}
	}
}
