package analysis

import (
	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/network"
)

// mostOthers is how many assets stand in for the goals once those are cut off.
const mostOthers = 100

// fixes ranks those that cut the goals off. With room left, it goes on with the other assets that can
// be reached: a server that anyone can take over wants its patch, even if it then leads nowhere.
func fixes(graph *attack.Graph, worstFirst []exposure.Asset, most int) ([]exposure.Fix, error) {
	ranked := append([]exposure.Fix{}, graph.Fixes(most)...)
	var changes []string
	for _, fix := range ranked {
		changes = append(changes, network.Phrase(fix))
	}
	if len(ranked) < most {
		fixed, err := network.Change(graph.Network(), changes)
		if err != nil {
			return nil, err
		}
		if fixed.Goals = others(fixed, worstFirst); fixed.Goals != nil {
			for _, fix := range attack.New(fixed).Fixes(most - len(ranked)) {
				fix.Further = true
				ranked = append(ranked, fix)
			}
		}
	}
	for i, fix := range ranked {
		ranked[i].WhatIf = network.Phrase(fix)
	}
	return ranked, nil
}

// others returns as goals the worst of the assets that are reached, and are no goals yet.
func others(n *estate.Network, worstFirst []exposure.Asset) (goals []estate.Goal) {
	isGoal := map[string]bool{}
	for _, goal := range n.Goals {
		isGoal[goal.Asset] = goal.Hold == exposure.Compromise || isGoal[goal.Asset]
	}
	for _, a := range worstFirst {
		if a.Reached && !isGoal[a.Name] && len(goals) < mostOthers {
			goals = append(goals, estate.Goal{Asset: a.Name, Hold: exposure.Compromise, Weight: 1})
		}
	}
	return goals
}
