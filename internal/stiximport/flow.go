package stiximport

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// The most steps of a flow, and links between them. Published flows have under a tenth of that.
const maxSteps, maxLinks = 2000, 20_000

// A flowReader makes a report's flow of an Attack Flow. Conditions, operators and actions
// without a known technique are no steps: what leads to one leads on to what follows it.
type flowReader struct {
	*importer
	flow intel.Flow
	// causes holds the objects that lead to each, and involved those that are related to it.
	causes, involved map[*node][]*node
	// latest holds the steps that an object is or comes straight after. It is nil while the object is being visited.
	latest map[*node][]int
	// guesses holds the pairs of objects whose order Dossier's own flow only guessed.
	guesses map[[2]string]bool
	actions []*node
	uses    map[string]int
	links   int
	loops   int
}

// addFlow returns what the report's flow leaves out of the bundle's order.
func (m *importer) addFlow() []intel.Gap {
	r := flowReader{
		importer: m, flow: m.report.Flow, causes: map[*node][]*node{}, involved: map[*node][]*node{},
		latest: map[*node][]int{}, guesses: map[[2]string]bool{}, uses: map[string]int{},
	}
	for _, n := range m.nodes {
		r.connect(n)
	}
	for _, n := range m.nodes {
		if n.Type == "attack-action" {
			r.visit(n)
		}
	}
	if r.isTooLarge() {
		return []intel.Gap{{Reason: fmt.Sprintf("the order of an attack flow with more than %d steps or %d links", maxSteps, maxLinks)}}
	}
	r.addEdges()
	if m.report.Flow = r.flow; r.loops > 0 {
		return []intel.Gap{{Reason: fmt.Sprintf("links that lead back to an earlier step of the attack flow (%d)", r.loops)}}
	}
	return nil
}

func (r *flowReader) isTooLarge() bool { return len(r.actions) > maxSteps || r.links > maxLinks }

func (r *flowReader) connect(n *node) {
	if n.Revoked {
		return
	}
	for _, id := range slices.Concat(n.Effects, n.OnTrue, n.OnFalse) {
		if effect := r.byID[id]; effect != nil {
			r.causes[effect] = append(r.causes[effect], n)
		}
	}
	switch source, target := r.byID[n.Source], r.byID[n.Target]; {
	case n.Type == "relationship" && source != nil && target != nil && (source.Type == "attack-action") != (target.Type == "attack-action"):
		r.involved[source], r.involved[target] = append(r.involved[source], target), append(r.involved[target], source)
		n.used = n.used || len(source.findings) > 0 && len(target.findings) > 0
	case n.Type == "note" && len(n.About) == 2 && slices.Contains(n.Labels, "guessed"):
		r.guesses[[2]string(n.About)] = true
	case n.Type == "attack-flow":
		n.used = true
	}
}

// visit adds an object's step after the steps of all that leads to it.
func (r *flowReader) visit(n *node) []int {
	if steps, seen := r.latest[n]; seen || r.isTooLarge() {
		if steps == nil {
			r.loops++
		}
		return steps
	}
	r.latest[n] = nil
	before := []int{}
	for _, cause := range r.causes[n] {
		steps := r.visit(cause)
		if r.links += len(steps); r.isTooLarge() {
			return nil
		}
		before = append(before, steps...)
	}
	slices.Sort(before)
	before = slices.Compact(before)
	step, isStep := r.step(n)
	if r.latest[n] = before; !isStep {
		n.used = n.used || n.Type == "attack-operator"
		return before
	}
	for _, i := range before {
		r.flow.Edges = append(r.flow.Edges, intel.Edge{From: r.flow.Steps[i].ID, To: step.ID})
	}
	r.latest[n], n.used = []int{len(r.actions)}, true
	r.flow.Steps, r.actions = append(r.flow.Steps, step), append(r.actions, n)
	return r.latest[n]
}

// addEdges gives the edges their evidence and their order.
func (r *flowReader) addEdges() {
	places := map[string]int{}
	for i, step := range r.flow.Steps {
		places[step.ID] = i
	}
	for i := range r.flow.Edges {
		e := &r.flow.Edges[i]
		from, to := r.actions[places[e.From]], r.actions[places[e.To]]
		e.Finding, e.Why = r.finding(to, intel.FindingID("edge", e.From, e.To)), "the attack flow states it"
		e.Evidence = []intel.Evidence{from.passage, to.passage}
		if e.Guessed = r.guesses[[2]string{from.ID, to.ID}]; e.Guessed {
			e.Why = "the attack flow calls it a guess"
		}
	}
	slices.SortFunc(r.flow.Edges, func(a, b intel.Edge) int { return cmp.Or(places[a.From]-places[b.From], places[a.To]-places[b.To]) })
}

func (r *flowReader) step(n *node) (intel.Step, bool) {
	attack := r.cat.Attack()
	technique, known := attack.Technique(r.attackID(n))
	if n.Type != "attack-action" || n.Revoked || !known || len(technique.Tactics) == 0 {
		return intel.Step{}, false
	}
	tactic, _ := attack.Tactic(technique.Domain, technique.Tactics[0])
	if i := slices.IndexFunc(attack.Tactics, func(t catalog.Tactic) bool {
		return t.ID == n.TacticID && slices.Contains(technique.Tactics, t.ShortName)
	}); i >= 0 {
		tactic = attack.Tactics[i]
	}
	step := intel.Step{
		Finding:   r.finding(n, intel.FindingID("step", technique.ID, strconv.Itoa(r.uses[technique.ID]))),
		Technique: technique.AttackRef, Parent: r.cat.Attack().ParentName(technique), Tentative: n.isTentative(), Tactic: tactic.AttackRef, Column: tactic.Column,
	}
	step.Evidence = []intel.Evidence{n.passage}
	r.uses[technique.ID]++
	r.involve(&step, r.byID[n.Command])
	for _, id := range n.Assets {
		if asset := r.byID[id]; asset != nil {
			r.involve(&step, r.byID[asset.Asset])
		}
	}
	for _, other := range r.involved[n] {
		r.involve(&step, other)
	}
	return step, true
}

// involve adds to a step the command, values, software or vulnerability that an object stands for.
func (r *flowReader) involve(step *intel.Step, n *node) {
	const most = 100
	if n == nil || len(step.Commands)+len(step.Observables)+len(step.Entities) >= most {
		return
	}
	if command, ok := n.properties["command_line"].(string); ok {
		// The object's properties follow its passage, this one among the first.
		text, command := r.report.Document.Text[n.passage.Start:], line(command)
		if i := strings.Index(text[:min(len(text), len(command)+4*longestQuote)], "command line: "+command); i >= 0 && command != "" {
			start := n.passage.Start + i + len("command line: ")
			span := intel.Span{Start: start, End: start + len(command)}
			step.Commands, n.used = append(step.Commands, intel.Evidence{Span: span, Quote: command, Match: span}), true
		}
	}
	for _, id := range n.findings[:min(len(n.findings), most)] {
		switch {
		case !r.findingWith(id).Kept() || slices.Contains(step.Observables, id) || slices.Contains(step.Entities, id):
		case r.observableWith(id) != nil:
			step.Observables = append(step.Observables, id)
		case n.Type == "malware" || n.Type == "tool" || n.Type == "vulnerability":
			step.Entities = append(step.Entities, id)
		}
	}
}
