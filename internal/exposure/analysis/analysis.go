// Package analysis asks a judged network the questions that make up a result.
package analysis

import (
	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/network"
)

// Questions say what is asked.
type Questions struct {
	// WhatIf holds changes, as [network.Change] takes them.
	WhatIf []string
	// Threat, if set, leaves only its CVEs.
	Threat *exposure.Threat
	// Paths is how many to find for each goal, and Fixes how many to rank.
	Paths, Fixes int
}

// Run returns a result, less its time and stock, and the graph behind it.
func Run(n *estate.Network, q Questions) (exposure.Result, *attack.Graph, error) {
	r := exposure.Result{
		Network: n.Name, Threat: q.Threat,
		Inventories: append([]exposure.Inventory{}, n.Inventories...), Assumptions: append([]string{}, n.Assumptions...),
	}
	var before []exposure.Goal
	if len(q.WhatIf) > 0 {
		changed, err := network.Change(n, q.WhatIf)
		if err != nil {
			return r, nil, err
		}
		before, n = attack.New(within(n, q.Threat)).Goals(1), changed
	}
	n = within(n, q.Threat)
	graph := attack.New(n)
	r.Goals, r.Assets = graph.Goals(q.Paths), assets(graph, q.Threat)
	r.Fixes = fixes(graph, r.Assets, q.Fixes)
	r.Totals = totals(r.Assets)
	if len(q.WhatIf) > 0 {
		r.WhatIf = &exposure.Trial{Changes: q.WhatIf}
		for i, goal := range r.Goals {
			r.WhatIf.Shifts = append(r.WhatIf.Shifts, exposure.Shift{Asset: goal.Asset, Hold: goal.Hold, Before: cost(before[i]), After: cost(goal)})
		}
	}
	sortGoals(r.Goals)
	return r, graph, nil
}

func totals(assets []exposure.Asset) (t exposure.Totals) {
	gaps := map[string]int{}
	for _, a := range assets {
		t.Affected, t.Unknown, t.Unlikely, t.KEV = t.Affected+a.Affected, t.Unknown+a.Unknown, t.Unlikely+a.Unlikely, t.KEV+a.KEV
		t.Assets, t.Software, t.Unchecked = t.Assets+1, t.Software+a.Software, t.Unchecked+len(a.Unchecked)
		if a.Reached {
			t.Reached++
		}
		if a.Unlisted {
			t.Unlisted++
		}
		for _, u := range a.Unchecked {
			if gaps[u.Why]++; gaps[u.Why] > t.GapCount {
				t.Gap, t.GapCount = u.Why, gaps[u.Why]
			}
		}
	}
	return t
}

func cost(goal exposure.Goal) *int {
	if len(goal.Paths) == 0 {
		return nil
	}
	return &goal.Paths[0].Cost
}
