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
	r := ranking{search: newSearch(g), known: newPool(g)}
	r.survey()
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
	// plans are the cheapest to each goal.
	plans [][]plan
}

// survey finds the paths as [Graph.Goals] would in the changed network.
func (r *ranking) survey() {
	r.plans = r.routes(minRoutes)
	for i, plans := range r.plans {
		for _, p := range plans {
			r.known.add(i, p)
		}
	}
}

// choose returns the changes that cut the most for their effort. Trying each would take a search for each. So it tries
// what cuts the most known paths, and learns the paths that get round that, until none does.
func (r *ranking) choose() []change {
	for range maxTrials {
		changes, cuts := r.known.best()
		if len(changes) == 0 {
			return nil
		}
		tried := r.close(changes)
		r.run(r.factsOf(cuts))
		holds := true
		for _, i := range cuts {
			if r.has(r.goals[i]) {
				holds = false
				r.known.add(i, r.plan(r.goals[i]))
			}
		}
		r.lift(tried)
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
	before := r.plans
	r.survey()
	for i, plans := range r.plans {
		switch {
		case len(before[i]) == 0:
		case len(plans) == 0:
			fix.Cuts = append(fix.Cuts, r.goalName(i))
		case plans[0].cost() > before[i][0].cost():
			fix.Hinders = append(fix.Hinders, r.goalName(i))
		}
	}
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
