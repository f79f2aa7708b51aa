// Package recognise ranks an attacker's goals and next steps from alerts that are partial and noisy.
//
// It draws many plausible plans to each goal, once, and weighs each plan by how well it explains the events so far.
// docs/paths.md explains the method.
package recognise

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
)

const (
	// falseShare is the share of events that are taken to be no part of the attack. strayShare is that for events that fit no step.
	falseShare, strayShare = 0.25, 0.8
	// nearShare is the share of false events that are taken to look like a step of some drawn plan, and not of just any asset.
	nearShare = 0.5
	// maxNext is how many next steps are named.
	maxNext = 5
)

// A Recogniser holds what the events so far suggest. It is not safe for concurrent use.
type Recogniser struct {
	*hosts
	// steps are all that the theories take, each once.
	steps    []step
	theories []theory
	// heard are the events that have been weighed. An alert that repeats is no new evidence.
	heard               map[clue]bool
	events, unexplained int
}

// New returns a recogniser that has seen no event. Until it does, goals are as likely as they are weighty.
func New(g *attack.Graph) *Recogniser {
	r := &Recogniser{hosts: newHosts(g), heard: map[clue]bool{}}
	r.drawTheories()
	return r
}

// Observe takes an event into account. Its time goes by the drawn plans, not by the network or the events before.
func (r *Recogniser) Observe(e exposure.Event) {
	r.events++
	asset, known := r.find(e.Host)
	if !known {
		r.unexplained++
		return
	}
	c := clue{asset: asset, cve: strings.ToUpper(strings.TrimSpace(e.CVE)), technique: parent(e.Technique)}
	share, noise := r.shareFitting(c), falseShare
	if share == 0 {
		// It still says that something happened on the asset, but only once.
		r.unexplained++
		c, noise = clue{asset: asset}, strayShare
	}
	if !r.heard[c] {
		r.heard[c] = true
		r.weigh(c, share, noise)
	}
}

// weigh updates the theories by Bayes' rule. All chances are relative to that of the event if any step on any asset could cause it.
func (r *Recogniser) weigh(c clue, share, noise float64) {
	odds, exact := make([]float64, len(r.steps)), make([]bool, len(r.steps))
	for i := range r.steps {
		odds[i], exact[i] = r.odds(c, share, &r.steps[i])
		r.steps[i].shown = r.steps[i].shown || exact[i]
	}
	means, usual := make([]float64, len(r.theories)), 0.0
	for i, t := range r.theories {
		for _, s := range t.steps {
			means[i] += odds[s] / float64(len(t.steps))
		}
		usual += t.prior * means[i]
	}
	asFalse := noise * (1 - nearShare + nearShare*usual)
	for i := range r.theories {
		t := &r.theories[i]
		chance := asFalse + (1-noise)*means[i]
		t.evidence += math.Log(chance)
		for j, s := range t.steps {
			if exact[s] || r.steps[s].asset != c.asset {
				t.seen[j] += (1 - t.seen[j]) * (1 - noise) * odds[s] / float64(len(t.steps)) / chance
			}
		}
	}
}

// Recognition returns the goals that can be reached and the steps that may come next, each the likeliest first.
func (r *Recogniser) Recognition() exposure.Recognition {
	result := exposure.Recognition{Events: r.events, Unexplained: r.unexplained, Goals: []exposure.Intent{}, Next: []exposure.Guess{}}
	goals := r.graph.Network().Goals
	intents, next := make([]float64, len(goals)), make([]float64, len(r.steps))
	for i, chance := range r.chances() {
		t := &r.theories[i]
		intents[t.goal] += chance
		for j, share := range t.next(r.steps) {
			next[t.steps[j]] += chance * share
		}
	}
	for _, i := range likeliest(intents) {
		result.Goals = append(result.Goals, exposure.Intent{Asset: goals[i].Asset, Hold: goals[i].Hold, Probability: min(intents[i], 1)})
	}
	order := likeliest(next)
	for _, i := range order[:min(len(order), maxNext)] {
		result.Next = append(result.Next, exposure.Guess{Step: r.steps[i].Step, Probability: min(next[i], 1)})
	}
	return result
}

// chances returns that of each theory.
func (r *Recogniser) chances() []float64 {
	chances, most, total := make([]float64, len(r.theories)), math.Inf(-1), 0.0
	for _, t := range r.theories {
		most = max(most, t.evidence)
	}
	for i, t := range r.theories {
		// The floor keeps a goal listed, however much speaks against it.
		chances[i] = t.prior * math.Exp(max(t.evidence-most, -500))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// likeliest returns the indexes of the chances above zero, the highest first.
func likeliest(chances []float64) (order []int) {
	for i, chance := range chances {
		if chance > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[b], chances[a]) })
	return order
}
