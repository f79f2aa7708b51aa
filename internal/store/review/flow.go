package review

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// flow puts the steps in order, less those that are rejected or whose techniques are. What led to one then leads to what followed it.
func (d *Draft) flow(steps []intel.Step) intel.Flow {
	flow, places := intel.Flow{Steps: []intel.Step{}, Edges: append([]intel.Edge{}, d.edges...)}, map[string]int{}
	for i, id := range d.order {
		places[id] = i
	}
	slices.SortStableFunc(steps, func(a, b intel.Step) int { return places[a.ID] - places[b.ID] })
	for _, step := range steps {
		if !step.Kept() || d.Groundless(&step) {
			flow.Edges = bypass(flow.Edges, step.ID)
			continue
		}
		step.Entities, step.Observables = d.involved(step.Entities), d.involved(step.Observables)
		flow.Steps = append(flow.Steps, step)
	}
	slices.SortStableFunc(flow.Edges, func(a, b intel.Edge) int {
		return cmp.Or(places[a.From]-places[b.From], places[a.To]-places[b.To])
	})
	return flow
}

// Groundless reports whether a step has left the flow with its technique.
func (d *Draft) Groundless(step *intel.Step) bool {
	for it := range d.All() {
		if t := it.Technique; t != nil && t.Review == intel.Rejected && d.restsOn(step, t) {
			return true
		}
	}
	return false
}

// restsOn reports whether a step has no ground without a technique that is no longer kept. A
// step may name the parent or a sibling of the report's technique, and then needs one of that family.
func (d *Draft) restsOn(step *intel.Step, t *intel.Technique) bool {
	family := catalog.ParentOf(t.Attack.ID)
	if step.Technique.ID == t.Attack.ID || catalog.ParentOf(step.Technique.ID) != family {
		return step.Technique.ID == t.Attack.ID
	}
	for it := range d.All() {
		if it.Technique != nil && it.Kept() && catalog.ParentOf(it.Technique.Attack.ID) == family {
			return false
		}
	}
	return true
}

// involved returns those of some findings that a step may still name.
func (d *Draft) involved(ids []string) (left []string) {
	for _, id := range ids {
		if it := d.Get(id); it.Kept() && (it.Finding().Review != intel.Changed || involvable(it)) {
			left = append(left, id)
		}
	}
	return left
}

func involvable(it Item) bool {
	return it.Observable != nil || it.Entity != nil && slices.Contains([]intel.EntityKind{intel.Malware, intel.Tool, intel.Vulnerability}, it.Entity.Kind)
}

// involve adds a finding that is new in the result to the steps whose passages name it.
func (d *Draft) involve(it Item) {
	if !involvable(it) {
		return
	}
	for _, id := range d.order {
		if step := d.Get(id); names(step.Step, it) {
			name(d.own(step).Step, it)
		}
	}
}

func names(step *intel.Step, it Item) bool {
	return slices.ContainsFunc(it.Finding().Evidence, func(e intel.Evidence) bool { return step.Evidence[0].Contains(e.Match) })
}

func name(step *intel.Step, it Item) {
	list := &step.Entities
	if it.Observable != nil {
		list = &step.Observables
	}
	if !slices.Contains(*list, it.ID()) {
		*list = append(slices.Clone(*list), it.ID())
	}
}

func bypass(edges []intel.Edge, step string) []intel.Edge {
	var into, from []intel.Edge
	rest, joined := []intel.Edge{}, map[[2]string]bool{}
	for _, e := range edges {
		switch step {
		case e.To:
			into = append(into, e)
		case e.From:
			from = append(from, e)
		default:
			rest, joined[[2]string{e.From, e.To}] = append(rest, e), true
		}
	}
	for _, before := range into {
		for _, after := range from {
			if !joined[[2]string{before.From, after.To}] {
				ends := slices.Concat(before.Evidence[:min(len(before.Evidence), 1)], after.Evidence[max(len(after.Evidence)-1, 0):])
				f := intel.Finding{Method: before.Method, Confidence: min(before.Confidence, after.Confidence), Evidence: ends}
				rest = append(rest, guess(before.From, after.To, f, "the step between them was rejected"))
			}
		}
	}
	return rest
}

func guess(from, to string, f intel.Finding, why string) intel.Edge {
	f.ID = intel.FindingID("edge", from, to)
	return intel.Edge{Finding: f, From: from, To: to, Guessed: true, Why: why}
}
