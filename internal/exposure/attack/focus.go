package attack

import "slices"

// focus keeps later searches to the rules that the attacker can use and that lead towards a goal.
// No toll or fix adds to those.
func (g *Graph) focus() {
	// Each fact's givers form a list: last holds its end, and before what precedes each entry of g.given. Both count from 1.
	last, before, owner := make([]int32, len(g.users)), make([]int32, len(g.given)), make([]int32, len(g.given))
	for id := range g.rules {
		r := &g.rules[id]
		for i := r.first; i < r.last && g.open.meets(r); i++ {
			f := g.given[i]
			owner[i], before[i], last[f] = int32(id), last[f], i+1
		}
	}
	leads := make([]bool, len(g.rules))
	for todo := slices.Clone(g.goals); len(todo) > 0; todo = todo[1:] {
		for f := todo[0]; last[f] > 0; last[f] = before[last[f]-1] {
			id := owner[last[f]-1]
			leads[id], todo = true, append(todo, g.rules[id].needs[:]...)
		}
	}
	for f, users := range g.users {
		g.users[f] = slices.DeleteFunc(users, func(id int32) bool { return !leads[id] })
	}
}
