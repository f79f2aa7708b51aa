package train

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// A class is a tactic or technique, with the judge of its examples.
type class struct {
	intel.AttackRef
	level level
	judge judge
}

// A level is one of the model's three heads.
type level int

const (
	parentLevel level = iota
	subLevel
	tacticLevel
)

type classes []class

func classesOf(attack *catalog.Attack) classes {
	var all classes
	for _, t := range attack.Techniques {
		if t.ID == t.ParentID() {
			all = append(all, class{t.AttackRef, parentLevel, techniqueJudge(attack, t)})
		} else {
			all = append(all, class{t.AttackRef, subLevel, subTechniqueJudge(t)})
		}
	}
	for _, t := range attack.Tactics {
		all = append(all, class{t.AttackRef, tacticLevel, tacticJudge(attack, t)})
	}
	return all
}

func (all classes) labels() []string {
	labels := make([]string, len(all))
	for i, c := range all {
		labels[i] = c.ID
	}
	return labels
}

// targets says for each class how surely an example is of it (to 1) or is not (to -1).
func (all classes) targets(e *Example) []float32 {
	targets := make([]float32, len(all))
	for i, c := range all {
		positive, sureness := c.judge(e)
		if targets[i] = sureness; !positive {
			targets[i] = 0 - sureness
		}
	}
	return targets
}
