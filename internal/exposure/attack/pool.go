package attack

import (
	"cmp"
	"math"
	"slices"
)

// maxBundles is for how many goals, the weightiest, a pool looks for several changes that cut them together.
const maxBundles = 16

// A pool holds the paths found so far. Changes can cut a goal only if they end all its known paths.
type pool struct {
	graph *Graph
	// changes are numbered as they are met, and efforts are theirs.
	changes []change
	efforts []float64
	numbers map[change]int
	// delays say how long each change can wait: the least cost of a path that it ends, less a little for a grave CVE on that.
	delays []float64
	// paths holds each goal's, as the numbers of the changes that would end them.
	paths [][][]int
	// worth is each goal's weight. Among equals, the goal that is easier to reach counts for a little more.
	worth []float64
}

func newPool(g *Graph) *pool {
	return &pool{graph: g, numbers: map[change]int{}, paths: make([][][]int, len(g.goals)), worth: make([]float64, len(g.goals))}
}

func (p *pool) add(goal int, steps plan) {
	// No fix takes away what the attacker starts with.
	if len(steps) == 0 {
		return
	}
	p.worth[goal] = max(p.worth[goal], float64(p.graph.network.Goals[goal].Weight)+0.1/float64(steps.cost()))
	var path []int
	gravest := 0.0
	for _, step := range steps {
		if step.kind == exploit {
			gravest = max(gravest, p.graph.flaw(step.rule).Score)
		}
		for _, r := range append([]*rule{step.rule}, step.links...) {
			for _, c := range p.graph.changes(r) {
				path = append(path, p.number(c))
			}
		}
	}
	slices.Sort(path)
	path = slices.Compact(path)
	for _, n := range path {
		p.delays[n] = min(p.delays[n], float64(steps.cost())-gravest/100)
	}
	if !slices.ContainsFunc(p.paths[goal], func(known []int) bool { return slices.Equal(known, path) }) {
		p.paths[goal] = append(p.paths[goal], path)
	}
}

func (p *pool) number(c change) int {
	n, known := p.numbers[c]
	if !known {
		n = len(p.changes)
		p.numbers[c], p.changes, p.efforts = n, append(p.changes, c), append(p.efforts, p.graph.effort(c))
		p.delays = append(p.delays, math.Inf(1))
	}
	return n
}

// drop forgets the paths that a change ends.
func (p *pool) drop(c change) {
	for goal, paths := range p.paths {
		p.paths[goal] = surviving(paths, p.numbers[c])
	}
}

// best returns the changes that may cut the most worth for their effort, the most pressing first, and the goals that they may cut.
func (p *pool) best() (changes []change, cuts []int) {
	var goals []int
	for goal, paths := range p.paths {
		if len(paths) > 0 {
			goals = append(goals, goal)
		}
	}
	slices.SortStableFunc(goals, func(a, b int) int { return cmp.Compare(p.worth[b], p.worth[a]) })
	if len(goals) == 0 {
		return nil, nil
	}
	// What stands before all goals, as a DMZ does, may be worth fixing although no one goal's cheapest cut is there.
	bundles := [][]int{{p.bestAlone(goals)}, p.cover(slices.Concat(p.paths...))}
	for _, goal := range goals[:min(len(goals), maxBundles)] {
		bundles = append(bundles, p.cover(p.paths[goal]))
	}
	var best []int
	most := 0.0
	for _, bundle := range bundles {
		cut := slices.DeleteFunc(slices.Clone(goals), func(goal int) bool { return !endsAll(bundle, p.paths[goal]) })
		if value := sum(p.worth, cut) / sum(p.efforts, bundle); value > most {
			best, cuts, most = bundle, cut, value
		}
	}
	slices.SortStableFunc(best, func(a, b int) int { return cmp.Compare(p.delays[a], p.delays[b]) })
	for _, n := range best {
		changes = append(changes, p.changes[n])
	}
	return changes, cuts
}

// bestAlone returns the one change that may cut the most worth for its effort.
func (p *pool) bestAlone(goals []int) int {
	worth := make([]float64, len(p.changes))
	for _, goal := range goals {
		for _, n := range p.paths[goal][0] {
			if endsAll([]int{n}, p.paths[goal]) {
				worth[n] += p.worth[goal]
			}
		}
	}
	return p.thriftiest(worth)
}

// cover returns changes of little effort that end all the paths, with none to spare.
func (p *pool) cover(paths [][]int) (bundle []int) {
	for left := paths; len(left) > 0; left = surviving(left, bundle[len(bundle)-1]) {
		ended := make([]float64, len(p.changes))
		for _, path := range left {
			for _, n := range path {
				ended[n]++
			}
		}
		bundle = append(bundle, p.thriftiest(ended))
	}
	// enders counts the changes in the bundle that end each path.
	enders, ends := make([]int, len(paths)), make(map[int][]int, len(bundle))
	for _, n := range bundle {
		ends[n] = nil
	}
	for i, path := range paths {
		for _, n := range path {
			if ended, chosen := ends[n]; chosen {
				enders[i], ends[n] = enders[i]+1, append(ended, i)
			}
		}
	}
	for i, n := range slices.Backward(bundle) {
		if !slices.ContainsFunc(ends[n], func(path int) bool { return enders[path] == 1 }) {
			bundle = slices.Delete(bundle, i, i+1)
			for _, path := range ends[n] {
				enders[path]--
			}
		}
	}
	return bundle
}

// thriftiest returns the change with the most gain for its effort.
func (p *pool) thriftiest(gains []float64) (best int) {
	for n, gain := range gains {
		if gain/p.efforts[n] > gains[best]/p.efforts[best] {
			best = n
		}
	}
	return best
}

func surviving(paths [][]int, change int) [][]int {
	return slices.DeleteFunc(slices.Clone(paths), func(path []int) bool { return slices.Contains(path, change) })
}

func endsAll(changes []int, paths [][]int) bool {
	for _, path := range paths {
		if !slices.ContainsFunc(changes, func(n int) bool { return slices.Contains(path, n) }) {
			return false
		}
	}
	return true
}

func sum(values []float64, indexes []int) (total float64) {
	for _, i := range indexes {
		total += values[i]
	}
	return total
}
