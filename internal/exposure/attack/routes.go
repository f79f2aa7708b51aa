package attack

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
)

const (
	// minRoutes are looked for however few are wanted. Where steps need two things, a rival may be cheaper than the first plan.
	minRoutes = 3
	// maxStudied is how many goals get more than the first search's plan. A network may make every asset a goal.
	maxStudied = 64
	// maxBatches bounds the searches for further paths. With more goals, several share each search.
	maxBatches = 16
	// The toll on the steps of known paths starts low, to find near rivals, and grows whenever it finds nothing new.
	firstToll, tollGrowth, lastToll = 2, 5, 50
)

// Goals returns the network's goals in its order, each with at most that many paths, the cheapest first.
// No two paths differ only by another CVE on the same asset, or by the same software elsewhere in its zone.
func (g *Graph) Goals(paths int) []exposure.Goal {
	goals := make([]exposure.Goal, len(g.goals))
	for i, plans := range g.routes(paths) {
		goal := g.network.Goals[i]
		goals[i] = exposure.Goal{Asset: goal.Asset, Hold: goal.Hold, Weight: goal.Weight, Paths: []exposure.Path{}}
		for _, p := range plans {
			goals[i].Paths = append(goals[i].Paths, g.path(p))
		}
	}
	return goals
}

// routes returns at most that many plans for each goal, the cheapest first.
func (g *Graph) routes(most int) [][]plan {
	s := newSearch(g)
	found := s.survey()
	for _, batch := range found.batches {
		s.addRivals(found, batch, max(most, minRoutes))
	}
	for i, f := range g.goals {
		if found.routes[i] == nil && g.open.has(f) {
			found.routes[i] = []plan{g.open.trace(f)}
		}
		found.routes[i] = found.routes[i][:min(len(found.routes[i]), most)]
	}
	return found.routes
}

// unreached is the cost of a goal to which no path leads.
const unreached = -1

// A survey holds the least cost that is known for each goal, and plans for the weightiest that can be reached.
type survey struct {
	costs  []int
	routes [][]plan
	// batches share out the goals that have plans.
	batches [maxBatches][]int
}

func (s *search) survey() *survey {
	found := &survey{costs: slices.Repeat([]int{unreached}, len(s.goals)), routes: make([][]plan, len(s.goals))}
	s.run(s.goals)
	var studied []int
	for i, f := range s.goals {
		if s.has(f) {
			studied, found.costs[i] = append(studied, i), int(s.taken[s.state[f].after].total)
		}
	}
	// Reversing the bits spreads the choice evenly over goals of the same weight.
	slices.SortFunc(studied, func(a, b int) int {
		return cmp.Or(s.network.Goals[b].Weight-s.network.Goals[a].Weight, cmp.Compare(bits.Reverse(uint(a)), bits.Reverse(uint(b))))
	})
	for n, i := range studied[:min(len(studied), maxStudied)] {
		p := s.plan(s.goals[i])
		found.routes[i], found.costs[i] = []plan{p}, p.cost()
		found.batches[n%maxBatches] = append(found.batches[n%maxBatches], i)
	}
	return found
}

// addRivals looks for other plans until some goals have that many each.
func (s *search) addRivals(found *survey, goals []int, wanted int) {
	enough := func(i int) bool { return len(found.routes[i]) == wanted }
	for toll, left := int32(firstToll), slices.Clone(goals); toll <= lastToll && len(left) > 0; left = slices.DeleteFunc(left, enough) {
		if !s.findRivals(found.routes, left, toll) {
			toll *= tollGrowth
		}
	}
	for _, i := range goals {
		slices.SortStableFunc(found.routes[i], func(a, b plan) int { return cmp.Compare(a.cost(), b.cost()) })
		found.costs[i] = found.routes[i][0].cost()
	}
}

// findRivals searches with a toll on every step that is like one on the goals' plans, and reports whether a goal got a new plan.
func (s *search) findRivals(routes [][]plan, goals []int, toll int32) (found bool) {
	tolls := map[likeness]int32{}
	for _, i := range goals {
		own := map[likeness]int32{}
		for _, step := range slices.Concat(routes[i]...) {
			for _, l := range s.likenesses(step.rule) {
				own[l] += toll
				tolls[l] = max(tolls[l], own[l])
			}
		}
	}
	charged := s.charge(tolls)
	s.run(s.factsOf(goals))
	for _, i := range goals {
		p := s.plan(s.goals[i])
		if !slices.ContainsFunc(routes[i], func(known plan) bool { return s.within(known, p) || s.within(p, known) }) {
			routes[i], found = append(routes[i], p), true
		}
	}
	s.lift(charged)
	return found
}

// charge sets the tolls on the open steps that have those likenesses, and returns the steps.
func (s *search) charge(tolls map[likeness]int32) (ids []int32) {
	tolled := make([]bool, len(s.names))
	for l := range tolls {
		tolled[l.place] = true
	}
	visit := func(first, last int32) {
		// A product's hundreds of flaws stand together, and have one toll.
		var previous *rule
		var toll int32
		for id := first; id < last; id++ {
			if r := &s.rules[id]; r.kind.isStep() && s.tolls[id] != closed {
				if previous == nil || r.subject != previous.subject || r.kind != previous.kind || r.place != previous.place {
					l := s.likenesses(r)
					previous, toll = r, max(tolls[l[0]], tolls[l[1]])
				}
				if toll != 0 {
					s.tolls[id], ids = toll, append(ids, id)
				}
			}
		}
	}
	visit(0, s.assetRules[0])
	for asset := range s.around {
		if tolled[s.zonesOf(place(asset))[0]] {
			visit(s.assetRules[asset], s.assetRules[asset+1])
		}
	}
	return ids
}

// A likeness is shared by steps that an analyst would call the same.
type likeness struct {
	kind    kind
	place   place
	subject int32
}

// likenesses returns a step's two: the same move on its asset, and the same move against the same software in its zone.
func (g *Graph) likenesses(r *rule) [2]likeness {
	if r.kind == takeCredential {
		l := likeness{kind: r.kind, subject: r.subject}
		return [2]likeness{l, l}
	}
	return [2]likeness{{kind: r.kind, place: r.place}, {r.kind, g.zonesOf(r.place)[0], r.subject}}
}

// within reports whether each step of a is like one of b.
func (g *Graph) within(a, b plan) bool {
	inB := map[likeness]bool{}
	for _, step := range b {
		for _, l := range g.likenesses(step.rule) {
			inB[l] = true
		}
	}
	return !slices.ContainsFunc(a, func(step planned) bool {
		l := g.likenesses(step.rule)
		return !inB[l[0]] && !inB[l[1]]
	})
}
