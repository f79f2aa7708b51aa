package train

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// A judge says whether an example is of one class, and how surely, from 0 for unknown to 1.
type judge func(e *Example) (positive bool, sureness float32)

const (
	// partlySure is for a set that labels only part of a class.
	partlySure = 0.5
	// borrowedSure is for an example of the same technique on another platform.
	borrowedSure = 0.2
	// foreignSure is for another matrix's behaviour, which this one may know under another name.
	foreignSure = 0.03
	// backgroundSure is for a report's sentence in which labellers of another matrix saw nothing.
	backgroundSure = 0.1
)

// techniqueJudge covers a parent technique with its sub-techniques.
func techniqueJudge(attack *catalog.Attack, t catalog.Technique) judge {
	// The matrices share many techniques under different ids, such as Screen Capture.
	var namesakes []string
	for _, other := range attack.Techniques {
		if other.Name == t.Name && other.Domain != t.Domain {
			namesakes = append(namesakes, other.ID)
		}
	}
	return func(e *Example) (bool, float32) {
		switch {
		case covers(e.Labels, t.ID):
			return true, 1
		case slices.ContainsFunc(namesakes, func(id string) bool { return covers(e.Labels, id) }):
			// A mobile report gets no enterprise techniques, so their mobile namesakes have to know the same words.
			if t.Domain == intel.Mobile {
				return true, borrowedSure
			}
			return false, 0
		case e.Scope.Domain != t.Domain:
			return false, foreignSureness(e, t.Domain)
		case e.Scope.judges(t.AttackRef):
			return false, 1
		case covers(e.Scope.Only, t.ID):
			return false, partlySure
		}
		return false, 0
	}
}

// foreignSureness is how surely an example from another matrix is not of a class.
// The enterprise matrix has negatives enough of its own. The others have only
// these to learn what a report's ordinary sentences look like.
func foreignSureness(e *Example, domain intel.Domain) float32 {
	switch {
	case domain == intel.Enterprise:
		return 0
	case len(e.Labels) == 0:
		return backgroundSure
	}
	return foreignSure
}

// subTechniqueJudge parts a sub-technique from its siblings, among the examples of their parent.
func subTechniqueJudge(t catalog.Technique) judge {
	siblings := t.ParentID() + "."
	return func(e *Example) (bool, float32) {
		switch {
		case slices.Contains(e.Labels, t.ID):
			return true, 1
		case !covers(e.Labels, t.ParentID()):
			return false, 0
		case e.Scope.judges(t.AttackRef):
			return false, 1
		case slices.ContainsFunc(e.Labels, func(id string) bool { return strings.HasPrefix(id, siblings) }):
			return false, partlySure
		}
		return false, 0
	}
}

// tacticJudge takes an example's tactics from its techniques. One that ATT&CK
// files under several counts for a tactic only if the text names it, as in "for persistence".
func tacticJudge(attack *catalog.Attack, tactic catalog.Tactic) judge {
	const stemBytes = 6
	stem := tactic.ShortName[:min(len(tactic.ShortName), stemBytes)]
	return func(e *Example) (bool, float32) {
		switch surely, maybe := serves(attack, e.Labels, tactic); {
		case surely, maybe && strings.Contains(strings.ToLower(e.Text), stem):
			return true, 1
		case maybe:
			return false, 0
		case e.Scope.Domain != tactic.Domain:
			return false, foreignSureness(e, tactic.Domain)
		case len(e.Scope.Only) > 0:
			return false, partlySure
		}
		return false, 1
	}
}

// serves reports whether labels mean a tactic: surely, or maybe, through a technique that has others too.
func serves(attack *catalog.Attack, labels []string, tactic catalog.Tactic) (surely, maybe bool) {
	for _, label := range labels {
		t, _ := attack.Technique(label)
		under := t.Domain == tactic.Domain && slices.Contains(t.Tactics, tactic.ShortName)
		surely, maybe = surely || label == tactic.ID || under && len(t.Tactics) == 1, maybe || under
	}
	return surely, maybe
}
