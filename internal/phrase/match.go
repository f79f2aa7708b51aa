package phrase

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

// Chance never reads as certain or as impossible.
func Chance(p float64) string {
	switch {
	case p < 0.01:
		return "under 1%"
	case p > 0.99:
		return "over 99%"
	}
	return caption.Percent(p)
}

// Clue names an observation, with what ties it to a candidate.
func Clue(c intel.Clue) string {
	switch {
	case c.Through == nil:
		return Node(c.Node)
	case c.AttackID != "":
		return Node(c.Node) + " (through " + c.Through.AttackID + ")"
	}
	return Node(c.Node) + " through " + Node(*c.Through)
}

// Weight says how much a clue counts, and who makes its tie.
func Weight(c intel.Clue) string {
	facts := []string{fmt.Sprintf("×%.1f", c.Ratio)}
	if c.Ratio >= 10 {
		facts[0] = fmt.Sprintf("×%.0f", c.Ratio)
	}
	if c.InAttack {
		facts = append(facts, "ATT&CK")
	}
	if c.Reports > 0 {
		facts = append(facts, caption.Count(c.Reports, "report"))
	}
	return Joined(facts)
}

// Quoted returns how many of a candidate's clues deserve their evidence. A weak one gets no room, lest it look like a case.
func Quoted(c intel.Candidate) (n int) {
	const most, leastRatio = 3, 2
	for c.Support != intel.Weak && c.Support != intel.Named && n < min(len(c.For), most) && c.For[n].Ratio >= leastRatio {
		n++
	}
	return n
}

// IsValue tells an observable from a technique, a piece of software or a vulnerability.
func IsValue(o intel.Observation) bool {
	return o.AttackID == "" && !slices.Contains([]intel.EntityKind{intel.Malware, intel.Tool, intel.Vulnerability}, intel.EntityKind(o.Kind))
}
