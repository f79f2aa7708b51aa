package review

import (
	"cmp"

	"github.com/dossier-cti/dossier/intel"
)

// An Item is one finding of any sort, so just one of its fields is set. The zero Item is none.
type Item struct {
	Observable *intel.Observable `json:"observable,omitempty"`
	Rule       *intel.Rule       `json:"rule,omitempty"`
	Entity     *intel.Entity     `json:"entity,omitempty"`
	Tactic     *intel.Tactic     `json:"tactic,omitempty"`
	Technique  *intel.Technique  `json:"technique,omitempty"`
	Relation   *intel.Relation   `json:"relation,omitempty"`
	Step       *intel.Step       `json:"step,omitempty"`
}

// Finding returns what all sorts have, or nil for the zero Item.
func (it Item) Finding() *intel.Finding {
	switch {
	case it.Observable != nil:
		return &it.Observable.Finding
	case it.Rule != nil:
		return &it.Rule.Finding
	case it.Entity != nil:
		return &it.Entity.Finding
	case it.Tactic != nil:
		return &it.Tactic.Finding
	case it.Technique != nil:
		return &it.Technique.Finding
	case it.Relation != nil:
		return &it.Relation.Finding
	case it.Step != nil:
		return &it.Step.Finding
	}
	return nil
}

// ID is empty for the zero Item.
func (it Item) ID() string {
	if f := it.Finding(); f != nil {
		return f.ID
	}
	return ""
}

// Kept reports whether there is a finding, and it is not set aside.
func (it Item) Kept() bool { return it != Item{} && it.Finding().Kept() }

// Clone returns a copy whose fields may be set. It shares their lists, which are replaced and never changed.
func (it Item) Clone() Item {
	return Item{clone(it.Observable), clone(it.Rule), clone(it.Entity), clone(it.Tactic), clone(it.Technique), clone(it.Relation), clone(it.Step)}
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// Items points at each of a report's findings and steps.
func Items(r *intel.Report) []Item {
	all := make([]Item, 0, len(r.Observables)+len(r.Relations))
	all = point(all, r.Observables, func(f *intel.Observable) Item { return Item{Observable: f} })
	all = point(all, r.Rules, func(f *intel.Rule) Item { return Item{Rule: f} })
	all = point(all, r.Entities, func(f *intel.Entity) Item { return Item{Entity: f} })
	all = point(all, r.Tactics, func(f *intel.Tactic) Item { return Item{Tactic: f} })
	all = point(all, r.Techniques, func(f *intel.Technique) Item { return Item{Technique: f} })
	all = point(all, r.Relations, func(f *intel.Relation) Item { return Item{Relation: f} })
	return point(all, r.Flow.Steps, func(f *intel.Step) Item { return Item{Step: f} })
}

func point[T any](all []Item, findings []T, item func(*T) Item) []Item {
	for i := range findings {
		all = append(all, item(&findings[i]))
	}
	return all
}

// gather copies items into their lists.
func gather(items []Item) (f intel.Findings, steps []intel.Step) {
	for _, it := range items {
		f.Observables, f.Rules, f.Entities = also(f.Observables, it.Observable), also(f.Rules, it.Rule), also(f.Entities, it.Entity)
		f.Tactics, f.Techniques, f.Relations = also(f.Tactics, it.Tactic), also(f.Techniques, it.Technique), also(f.Relations, it.Relation)
		steps = also(steps, it.Step)
	}
	return f, steps
}

func also[T any](list []T, item *T) []T {
	if item == nil {
		return list
	}
	return append(list, *item)
}

// Kept counts a report's kept findings, less the steps of its flow.
func Kept(report *intel.Report) int {
	return len(intel.Kept(Items(report))) - len(intel.Kept(report.Flow.Steps))
}

// compareTechniques and compareTactics give the order that an analysis has.
func compareTechniques(a, b intel.Technique) int { return cmp.Compare(a.Attack.ID, b.Attack.ID) }

func compareTactics(a, b intel.Tactic) int {
	return cmp.Or(cmp.Compare(a.Attack.Domain, b.Attack.Domain), a.Column-b.Column)
}
