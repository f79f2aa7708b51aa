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
func fixes(graph *attack.Graph, worstFirst []exposure.Asset, most int) []exposure.Fix {
	ranked := graph.Fixes(most, func() []estate.Goal { return others(graph.Network(), worstFirst) })
	for i, fix := range ranked {
		ranked[i].WhatIf = network.Phrase(fix)
	}
	return ranked
}

// others returns as goals the worst of the assets that are reached, and are no goals yet.
func others(n *estate.Network, worstFirst []exposure.Asset) (goals []estate.Goal) {
	isGoal := map[string]bool{}
	for _, goal := range n.Goals {
		isGoal[goal.Asset] = goal.Hold == exposure.Compromise || isGoal[goal.Asset]
	}
	for _, a := range worstFirst {
		if !a.Reached || len(goals) == mostOthers {
			break
		}
		if !isGoal[a.Name] {
			goals = append(goals, estate.Goal{Asset: a.Name, Hold: exposure.Compromise, Weight: 1})
		}
	}
	return goals
}
