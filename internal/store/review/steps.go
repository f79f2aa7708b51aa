package review

import (
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
)

// serve gives its tactic and its place in the flow to a technique that an analyst has added, restored, or made of another.
func (d *Draft) serve(t *intel.Technique, tactic *intel.Tactic, was Item) {
	if present := d.Get(tactic.ID); !present.Kept() && (present == Item{} || present.Tactic.Review == "") {
		implied := clone(tactic)
		implied.Finding = intel.Finding{ID: tactic.ID, Confidence: 1, Method: intel.MethodAnalyst, Evidence: t.Evidence[:1]}
		d.set(tactic.ID, Item{Tactic: implied})
	}
	told := false
	for _, id := range slices.Clone(d.order) {
		step := d.Get(id).Step
		switch own := step.Technique.ID == t.Attack.ID; {
		case own && step.Tentative:
			d.own(d.Get(id)).Step.Tentative = false
		case own:
		// A step whose technique was only the likeliest name takes the analyst's.
		case was.Technique != nil && d.restsOn(step, was.Technique), step.Tentative && overlaps(step.Evidence[0], t.Evidence):
			d.replaceStep(id, d.stepOf(t, tactic, *step))
		default:
			continue
		}
		told = true
	}
	if !told && !was.Kept() {
		d.insertStep(d.stepOf(t, tactic, intel.Step{Finding: intel.Finding{Evidence: t.Evidence[:1]}}))
	}
}

// stepOf returns a step as one of a technique.
func (d *Draft) stepOf(t *intel.Technique, tactic *intel.Tactic, step intel.Step) *intel.Step {
	for occasion, taken := 1, true; taken; occasion++ {
		step.ID = intel.FindingID("step", t.Attack.ID, strconv.Itoa(occasion))
		_, taken = d.places[step.ID]
	}
	step.Method, step.Confidence, step.Tentative = intel.MethodAnalyst, 1, false
	step.Technique, step.Parent, step.Tactic, step.Column = t.Attack, t.Parent, tactic.Attack, tactic.Column
	return &step
}

func (d *Draft) replaceStep(id string, step *intel.Step) {
	d.set(id, Item{Step: step})
	d.order[slices.Index(d.order, id)] = step.ID
	for i := range d.edges {
		e := &d.edges[i]
		for _, end := range []*string{&e.From, &e.To} {
			if *end == id {
				*end = step.ID
				e.ID = intel.FindingID("edge", e.From, e.To)
			}
		}
	}
}

// insertStep puts a new step after the one whose passage is the last before its own, and in the way of a guess that leads on from there.
func (d *Draft) insertStep(step *intel.Step) {
	for it := range d.All() {
		if it.Kept() && involvable(it) && names(step, it) {
			name(step, it)
		}
	}
	place, nearest := 0, -1
	for i, id := range d.order {
		if start := d.Get(id).Step.Evidence[0].Start; nearest <= start && start <= step.Evidence[0].Start {
			place, nearest = i+1, start
		}
	}
	d.set(step.ID, Item{Step: step})
	d.order = slices.Insert(d.order, place, step.ID)
	next := place+1 < len(d.order)
	if place > 0 {
		d.link(place - 1)
		passed := slices.IndexFunc(d.edges, func(e intel.Edge) bool {
			return next && e.Guessed && e.From == d.order[place-1] && e.To == d.order[place+1]
		})
		if next = passed >= 0; next {
			d.edges = slices.Delete(d.edges, passed, passed+1)
		}
	}
	if next {
		d.link(place)
	}
}

// link guesses that the step at a place leads to the next.
func (d *Draft) link(place int) {
	const even = 0.5
	from, to := d.Get(d.order[place]).Step, d.Get(d.order[place+1]).Step
	f := intel.Finding{Method: intel.MethodAnalyst, Confidence: even, Evidence: []intel.Evidence{from.Evidence[0], to.Evidence[0]}}
	d.edges = append(d.edges, guess(from.ID, to.ID, f, "the text has them in this order"))
}
