package attack

import (
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// maxTrials is how many searches may go into choosing the next fixes.
const maxTrials = 48

// laterTrials is how many do once those have found no cut. The paths that they found are still known.
const laterTrials = 6

// Fixes returns at most that many, the best first, each judged with those before it made. Where a goal takes several fixes to cut,
// they follow one another and the last one claims it. Once no path to a goal is left, they go on with some further goals,
// and then with the software that is still affected. WhatIf is left empty.
func (g *Graph) Fixes(most int, further func() []estate.Goal) []exposure.Fix {
	fixes, made := g.rank(most, nil)
	if len(fixes) == most {
		return fixes
	}
	n := *g.network
	if n.Goals = further(); len(n.Goals) > 0 {
		// Goals have no part in how subjects and places are numbered, so the changes mean the same in that graph.
		var more []exposure.Fix
		more, made = New(&n).rank(most-len(fixes), made)
		for _, fix := range more {
			fix.Further = true
			fixes = append(fixes, fix)
		}
	}
	return append(fixes, g.offPath(most-len(fixes), made)...)
}

// offPath returns the patches that some changes leave to do, the gravest first. An unknown verdict asks for one only if its CVE is exploited.
func (g *Graph) offPath(most int, made []change) (fixes []exposure.Fix) {
	if most == 0 {
		return nil
	}
	s := newSearch(g)
	s.close(made)
	gravest := make([]*exposure.Verdict, len(g.subjects))
	var left []change
	for id := range g.rules {
		r := &g.rules[id]
		if r.kind != exploit || s.tolls[id] == closed {
			continue
		}
		switch v, known := g.flaw(r).Verdict, gravest[r.subject]; {
		case v == known || v.Status != exposure.Affected && (!v.KEV || v.Unlikely):
		case known == nil:
			gravest[r.subject], left = v, append(left, change{r.subject, everywhere})
		case estate.WorseFirst(v, known) < 0:
			gravest[r.subject] = v
		}
	}
	slices.SortStableFunc(left, func(a, b change) int { return estate.WorseFirst(gravest[a.subject], gravest[b.subject]) })
	for _, c := range g.upgradesFirst(left[:min(len(left), most)]) {
		fix := g.describe(c, made)
		fix.OffPath = true
		fixes = append(fixes, fix)
	}
	return fixes
}

// rank returns the fixes that follow some changes, and all the changes.
func (g *Graph) rank(most int, made []change) ([]exposure.Fix, []change) {
	r := ranking{search: newSearch(g), made: made, known: newPool(g), goalNames: goalNames(g.network.Goals), trials: maxTrials}
	r.close(made)
	for i, s := range g.subjects {
		if s.unlikely {
			r.doubted = append(r.doubted, change{int32(i), everywhere})
		}
	}
	r.reassess()
	fixes := []exposure.Fix{}
	for len(fixes) < most {
		next := r.choose()
		if len(next) == 0 && r.doubted == nil {
			break
		} else if len(next) == 0 {
			r.doubted = nil
			r.reassess()
		}
		for _, c := range next[:min(len(next), most-len(fixes))] {
			fixes = append(fixes, r.make(c))
		}
	}
	return fixes, r.made
}

// A ranking is the network with some changes made.
type ranking struct {
	*search
	made []change
	// doubted would remove the unlikely flaws. Fixes are chosen as if they had, until no other path is left.
	doubted   []change
	known     *pool
	goalNames []string
	// costs are those of the goals' cheapest paths.
	costs []int
	// trials is how many searches the next choice may take.
	trials int
}

// reassess finds the goals' costs in the changed network. One that has risen is what [Graph.Goals] would give, and no other is less than that.
func (r *ranking) reassess() {
	found := r.survey()
	for _, batch := range found.batches {
		if r.costs != nil && slices.ContainsFunc(batch, func(i int) bool { return found.costs[i] > r.costs[i] }) {
			r.addRivals(found, batch, minRoutes)
		}
	}
	r.costs = found.costs
	if r.doubted != nil {
		defer r.lift(r.close(r.doubted))
		found = r.survey()
	}
	for i, plans := range found.routes {
		for _, p := range plans {
			r.known.add(i, p)
		}
	}
}

// choose returns the changes that cut the most for their effort. Trying each would take a search for each. So it tries
// what cuts the most known paths, and learns the paths that get round that, until none does.
func (r *ranking) choose() []change {
	defer r.lift(r.close(r.doubted))
	for range r.trials {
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
			r.trials = maxTrials
			return r.upgradesFirst(changes)
		}
	}
	// No cut is in sight. Its likeliest part is still progress.
	r.trials = laterTrials
	changes, _ := r.known.best()
	return r.upgradesFirst(changes)[:1]
}

// upgradesFirst moves a product's upgrade before the patch of what that leaves, as whoever starts on the product would do it first.
func (g *Graph) upgradesFirst(changes []change) []change {
	for i := range changes {
		upgrade := g.subjects[changes[i].subject]
		if !upgrade.unfixed {
			continue
		}
		upgrade.unfixed = false
		if j := slices.IndexFunc(changes, func(c change) bool { return g.subjects[c.subject] == upgrade }); j > i {
			moved := changes[j]
			changes = slices.Insert(slices.Delete(changes, j, j+1), i, moved)
		}
	}
	return changes
}

// make makes a change for good, and says what it did.
func (r *ranking) make(c change) exposure.Fix {
	fix := r.describe(c, r.made)
	r.made = append(r.made, c)
	r.close([]change{c})
	r.known.drop(c)
	before := r.costs
	r.reassess()
	for i, cost := range r.costs {
		if cost == unreached && before[i] != unreached {
			fix.Cuts = append(fix.Cuts, r.goalNames[i])
		} else if cost > before[i] {
			fix.Hinders = append(fix.Hinders, r.goalNames[i])
		}
	}
	return fix
}

// close closes the rules that the changes end, and returns those that were open.
func (s *search) close(changes []change) (ids []int32) {
	if len(changes) == 0 {
		return nil
	}
	bySubject, removing := map[int32][]change{}, make([][]change, len(s.subjects))
	for _, c := range changes {
		bySubject[c.subject] = append(bySubject[c.subject], c)
	}
	for subject := range removing {
		for _, wider := range s.wider(int32(subject)) {
			removing[subject] = append(removing[subject], bySubject[wider]...)
		}
	}
	for id := range s.rules {
		r := &s.rules[id]
		if slices.ContainsFunc(removing[r.subject], func(c change) bool { return s.inScope(c, r.place) }) && s.tolls[id] != closed {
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

// goalNames returns each goal's asset, with its hold if the asset has other goals.
func goalNames(goals []estate.Goal) (names []string) {
	counts := map[string]int{}
	for _, goal := range goals {
		counts[goal.Asset]++
	}
	for _, goal := range goals {
		if counts[goal.Asset] > 1 {
			goal.Asset += " (" + string(goal.Hold) + ")"
		}
		names = append(names, goal.Asset)
	}
	return names
}
