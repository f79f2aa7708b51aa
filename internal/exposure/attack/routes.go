package attack

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
)

const (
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

// routes returns the plans for each goal.
func (g *Graph) routes(most int) [][]plan {
	routes := make([][]plan, len(g.goals))
	var batches [maxBatches][]int
	for i, f := range g.goals {
		if most > 0 && g.open.has(f) {
			routes[i] = []plan{g.open.plan(f)}
			batches[i%maxBatches] = append(batches[i%maxBatches], i)
		}
	}
	s := newSearch(g)
	for _, batch := range batches {
		for toll := int32(firstToll); toll <= lastToll; {
			if batch = slices.DeleteFunc(batch, func(i int) bool { return len(routes[i]) == most }); len(batch) == 0 {
				break
			}
			if !s.findRivals(routes, batch, toll) {
				toll *= tollGrowth
			}
		}
	}
	for _, plans := range routes {
		slices.SortStableFunc(plans, func(a, b plan) int { return cmp.Compare(a.cost(), b.cost()) })
	}
	return routes
}

// findRivals searches with a toll on every step that is like one on the goals' plans, and reports whether a goal got a new plan.
func (s *search) findRivals(routes [][]plan, goals []int, toll int32) (found bool) {
	clear(s.tolls)
	used := map[likeness]int32{}
	zones := map[place]bool{}
	var wanted []fact
	for _, i := range goals {
		wanted = append(wanted, s.goals[i])
		uses := map[likeness]int32{}
		for _, p := range routes[i] {
			for _, step := range p {
				for _, l := range s.likenesses(step.rule) {
					uses[l]++
					used[l], zones[l.place] = max(used[l], uses[l]), true
				}
			}
		}
	}
	charge := func(first, last int32) {
		for id := first; id < last; id++ {
			if r := &s.rules[id]; r.kind.isStep() {
				l := s.likenesses(r)
				s.tolls[id] = toll * max(used[l[0]], used[l[1]])
			}
		}
	}
	charge(0, s.assetRules[0])
	for asset := range s.around {
		if zones[s.zonesOf(place(asset))[0]] {
			charge(s.assetRules[asset], s.assetRules[asset+1])
		}
	}
	s.run(wanted)
	for _, i := range goals {
		p := s.plan(s.goals[i])
		if !slices.ContainsFunc(routes[i], func(known plan) bool { return s.within(known, p) || s.within(p, known) }) {
			routes[i], found = append(routes[i], p), true
		}
	}
	return found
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
