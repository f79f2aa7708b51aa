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
	for _, a := range n.Assets {
		if len(a.Software)+len(a.Findings) == 0 {
			r.Totals.Unlisted++
		}
	}
	n = within(n, q.Threat)
	graph := attack.New(n)
	r.Goals, r.Assets = graph.Goals(q.Paths), assets(graph, q.Threat)
	r.Fixes = fixes(graph, r.Assets, q.Fixes)
	for _, a := range r.Assets {
		count(&r.Totals, a)
	}
	if len(q.WhatIf) > 0 {
		r.WhatIf = &exposure.Trial{Changes: q.WhatIf}
		for i, goal := range r.Goals {
			r.WhatIf.Shifts = append(r.WhatIf.Shifts, exposure.Shift{Asset: goal.Asset, Hold: goal.Hold, Before: cost(before[i]), After: cost(goal)})
		}
	}
	sortGoals(r.Goals)
	return r, graph, nil
}

func count(t *exposure.Totals, a exposure.Asset) {
	t.Assets, t.Affected, t.Unknown, t.Unchecked = t.Assets+1, t.Affected+a.Affected, t.Unknown+a.Unknown, t.Unchecked+len(a.Unchecked)
	if a.Reached {
		t.Reached++
	}
}

func cost(goal exposure.Goal) *int {
	if len(goal.Paths) == 0 {
		return nil
	}
	return &goal.Paths[0].Cost
}
