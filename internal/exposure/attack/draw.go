package attack

import (
	"iter"
	"math/rand/v2"

	"github.com/dossier-cti/dossier/exposure"
)

const (
	// A drawn attacker dislikes each step, and each piece of software, credential or trust, by about this much cost.
	stepDislike, subjectDislike = 6.0, 6.0
	// Draws shrink from maxDraws to minDraws so as to look at no more rules than drawWork.
	minDraws, maxDraws, drawWork = 16, 256, 32 << 20
	// pathWork is about how many rules take the time of one path.
	pathWork = 1000
)

// Draws yields the plans of attackers with tastes of their own: for each, a path to each of the network's goals,
// which has no steps if there is none. A graph always yields the same draws; a larger one yields fewer.
func (g *Graph) Draws() iter.Seq[[]exposure.Path] {
	return func(yield func([]exposure.Path) bool) {
		random, s := rand.New(rand.NewPCG(1, 1)), newSearch(g)
		dislikes := make([]float64, len(g.subjects))
		for range min(max(drawWork/(1+len(g.rules)+pathWork*len(g.goals)), minDraws), maxDraws) {
			for i := range dislikes {
				dislikes[i] = subjectDislike * random.ExpFloat64()
			}
			for id := range g.rules {
				// The scale leaves few ties, which would always go to the first of several like assets.
				const scale = 256
				r := &g.rules[id]
				s.tolls[id] = int32(scale*(float64(r.cost)+dislikes[r.subject]+stepDislike*random.ExpFloat64())) - r.cost
			}
			s.run(g.goals)
			paths := make([]exposure.Path, len(g.goals))
			for i, f := range g.goals {
				if s.has(f) {
					paths[i] = g.path(s.trace(f))
				}
			}
			if !yield(paths) {
				return
			}
		}
	}
}
