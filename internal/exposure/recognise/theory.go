package recognise

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
)

// A theory is one plan to one goal.
type theory struct {
	goal int
	// steps index [Recogniser.steps]. after holds, for each, the positions of those that it needs.
	steps []int
	after [][]int
	// seen is the chance that an event has shown each step, if the theory is right.
	seen []float64
	// evidence is the logarithm of the chance of the events, if it is.
	prior, evidence float64
}

// A step is one that some theory takes.
type step struct {
	exposure.Step
	asset int
	signs signs
	// shown says that an event has fitted it.
	shown bool
}

func (r *Recogniser) drawTheories() {
	type stepKey struct {
		move              exposure.Move
		asset, credential string
		verdict           *exposure.Verdict
	}
	steps, theories, total := map[stepKey]int{}, map[string]int{}, 0.0
	for paths := range r.graph.Draws() {
		for goal, path := range paths {
			if len(path.Steps) == 0 {
				continue
			}
			t := theory{goal: goal, seen: make([]float64, len(path.Steps))}
			for _, s := range path.Steps {
				key := stepKey{s.Move, s.Asset, s.Credential, s.Verdict}
				if _, known := steps[key]; !known {
					steps[key], r.steps = len(r.steps), append(r.steps, r.newStep(s))
				}
				t.steps, t.after = append(t.steps, steps[key]), append(t.after, s.After)
			}
			key := fmt.Sprint(goal, t.steps)
			if _, known := theories[key]; !known {
				theories[key], r.theories = len(r.theories), append(r.theories, t)
			}
			weight := float64(r.graph.Network().Goals[goal].Weight)
			r.theories[theories[key]].prior += weight
			total += weight
		}
	}
	for i := range r.theories {
		r.theories[i].prior /= total
	}
}

func (r *Recogniser) newStep(s exposure.Step) step {
	asset := r.named[s.Asset]
	// Outside a plan, no step comes before it.
	s.After = []int{}
	result := step{Step: s, asset: asset, signs: moveSigns(s.Move)}
	for _, f := range r.graph.Network().Assets[asset].Flaws {
		if f.Verdict == s.Verdict {
			result.signs = exploitSigns(f)
		}
	}
	return result
}

// next returns the chance that each step comes next. A step is done if it, or one that needs it, was seen.
// One that an event has shown is no guess: if its turn has come, it is done.
func (t *theory) next(steps []step) []float64 {
	done := slices.Clone(t.seen)
	for i, after := range slices.Backward(t.after) {
		for _, earlier := range after {
			done[earlier] = max(done[earlier], done[i])
		}
	}
	next, total := make([]float64, len(done)), 0.0
	for i := range next {
		ready := 1.0
		for _, earlier := range t.after[i] {
			ready = min(ready, done[earlier])
		}
		if steps[t.steps[i]].shown {
			done[i] = ready
		}
		next[i] = ready - done[i]
		total += next[i]
	}
	// Where several steps are ready at once, they share the chance.
	for i := range next {
		next[i] /= max(total+done[len(done)-1], 1)
	}
	return next
}
