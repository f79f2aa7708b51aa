package attack

import (
	"slices"

	"github.com/dossier-cti/dossier/exposure"
)

// maxTrials is how many searches may go into choosing the next fixes.
const maxTrials = 48

// Fixes returns at most that many, the best first, each judged with those before it made. It stops when no path is left.
// Where a goal takes several fixes to cut, they follow one another and the last one claims it. WhatIf is left empty.
func (g *Graph) Fixes(most int) []exposure.Fix {
	r := ranking{search: newSearch(g), known: newPool(g), costs: make([]int32, len(g.goals))}
	for i, f := range g.goals {
		if g.open.has(f) {
			r.left, r.costs[i] = append(r.left, i), g.open.cost(f)
			r.known.add(i, g.open.plan(f))
		}
	}
	fixes := []exposure.Fix{}
	for len(fixes) < most {
		next := r.choose()
		if len(next) == 0 {
			break
		}
		for _, c := range next[:min(len(next), most-len(fixes))] {
			fixes = append(fixes, r.make(c))
		}
	}
	return fixes
}

// A ranking is the network with some changes made.
type ranking struct {
	*search
	made  []change
	known *pool
	// left are the goals that can still be reached, and costs those of all goals' cheapest paths.
	left  []int
	costs []int32
}

// choose returns the changes that cut the most for their effort. Trying each would take a search for each. So it tries
// what cuts the most known paths, and learns the paths that get round that, until none does.
func (r *ranking) choose() []change {
	for range maxTrials {
		changes, cuts := r.known.best()
		if len(changes) == 0 {
			return nil
		}
		reopen := r.close(changes)
		r.run(r.factsOf(cuts))
		for _, id := range reopen {
			r.tolls[id] = 0
		}
		holds := true
		for _, i := range cuts {
			if r.has(r.goals[i]) {
				holds = false
				r.known.add(i, r.plan(r.goals[i]))
			}
		}
		if holds {
			return changes
		}
	}
	// No cut is in sight. Its likeliest part is still progress.
	changes, _ := r.known.best()
	return changes[:1]
}

// make makes a change for good, and says what it did.
func (r *ranking) make(c change) exposure.Fix {
	fix := r.describe(c, r.made)
	r.made = append(r.made, c)
	r.close([]change{c})
	r.known.drop(c)
	r.run(r.factsOf(r.left))
	r.left = slices.DeleteFunc(r.left, func(i int) bool {
		f := r.goals[i]
		if !r.has(f) {
			fix.Cuts = append(fix.Cuts, r.goalName(i))
			return true
		}
		if r.cost(f) > r.costs[i] {
			fix.Hinders = append(fix.Hinders, r.goalName(i))
		}
		r.costs[i] = r.cost(f)
		r.known.add(i, r.plan(f))
		return false
	})
	return fix
}

// close closes the rules that the changes end, and returns those that were open.
func (s *search) close(changes []change) (ids []int32) {
	touched := make([]bool, len(s.subjects))
	for _, c := range changes {
		touched[c.subject] = true
	}
	for id := range s.rules {
		r := &s.rules[id]
		if touched[r.subject] && s.tolls[id] != closed && slices.ContainsFunc(changes, func(c change) bool { return s.ends(c, r.subject, r.place) }) {
			s.tolls[id], ids = closed, append(ids, int32(id))
		}
	}
	return ids
}

func (g *Graph) factsOf(goals []int) []fact {
	facts := make([]fact, len(goals))
	for i, goal := range goals {
		facts[i] = g.goals[goal]
	}
	return facts
}

// goalName is the goal's asset, with its hold if the asset has other goals.
func (g *Graph) goalName(i int) string {
	goal := g.network.Goals[i]
	for j, other := range g.network.Goals {
		if j != i && other.Asset == goal.Asset {
			return goal.Asset + " (" + string(goal.Hold) + ")"
		}
	}
	return goal.Asset
}
