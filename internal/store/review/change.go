package review

import (
	"cmp"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// Make makes a change, as far as the analysis and its text allow.
func (d *Draft) Make(c *Change, by *Decision) {
	switch c.Operation {
	case Put:
		d.put(c, by)
	case Drop:
		if it := d.find(d.joined(c.Was, c.Ends, false)).Clone(); it != (Item{}) {
			f := it.Finding()
			f.SetAside, f.Review = WithReason("rejected by "+Who(by.Author), c.Reason), intel.Rejected
			if it.Observable != nil {
				it.Observable.OnlyHere = c.OnlyHere
			}
			*d.set(f.ID, it) = slot{it, by, c}
		}
	case Cut:
		d.cut(c)
	case Sign:
		seen := setOf(c.Seen)
		d.reviewed = by.Time()
		for it := range d.All() {
			if it.Kept() && it.Step == nil && !seen[it.ID()] {
				d.reviewed = time.Time{}
			}
		}
	case Unsign:
		d.reviewed = time.Time{}
	}
}

func (d *Draft) put(c *Change, by *Decision) {
	was, now := d.find(d.joined(c.Was, c.Ends, false)), d.joined(cmp.Or(c.Now, c.Was), c.Ends, true).Clone()
	if now == (Item{}) {
		return
	}
	f := now.Finding()
	if now.Step != nil {
		// The analysis alone says which steps there are, and where.
		if was != (Item{}) {
			confirm(d.own(was).Finding(), c.State)
		}
		return
	}
	if was != (Item{}) {
		f.Evidence = was.Finding().Evidence
	} else if f.Evidence = d.anchors.relocate(f.Evidence); len(f.Evidence) == 0 {
		return
	}
	place, twin := was.ID(), d.Get(f.ID)
	if twin != (Item{}) && twin != was {
		f.Evidence = union(twin.Finding().Evidence, f.Evidence)
		d.remove(place)
		place = f.ID
	}
	if confirm(f, c.State); now.Observable != nil {
		now.Observable.OnlyHere = false
	}
	s := d.set(place, now)
	// Accepting what was added, changed or restored does not take back what that taught.
	if c.State != intel.Accepted || f.Review == intel.Accepted && (s.by == nil || !was.Kept()) {
		s.by, s.change = by, c
	}
	if was != (Item{}) && was.ID() != f.ID {
		d.repoint(was.ID(), now)
	}
	if now.Technique != nil && c.Tactic != nil {
		d.serve(now.Technique, c.Tactic, was)
	} else if !was.Kept() && !twin.Kept() {
		d.involve(now)
	}
}

func confirm(f *intel.Finding, state intel.ReviewState) {
	if state != intel.Accepted {
		f.Method = intel.MethodAnalyst
	}
	// What an analyst added stays so, and what one changed is more than accepted.
	if f.Review != intel.Added && (f.Review != intel.Changed || state != intel.Accepted) {
		f.Review = state
	}
	f.SetAside, f.Confidence = "", 1
}

func (d *Draft) cut(c *Change) {
	it := d.find(d.joined(c.Was, c.Ends, false))
	if it == (Item{}) {
		return
	}
	wrong := d.anchors.relocate(c.Evidence)
	left := without(it.Finding().Evidence, wrong)
	if len(left) == 0 {
		// This analysis has only the wrong passages, but the author saw others.
		if left = without(d.anchors.relocate(c.Was.Finding().Evidence), wrong); len(left) == 0 {
			return
		}
	}
	if d.own(it).Finding().Evidence = left; it.Technique == nil {
		return
	}
	// A technique's relations and steps quote the same passages.
	for other := range d.All() {
		uses := other.Relation != nil && other.Relation.Target == it.ID() && other.Relation.Type == intel.Uses
		if !uses && (other.Step == nil || other.Step.Technique.ID != it.Technique.Attack.ID) {
			continue
		}
		switch f := d.own(other).Finding(); {
		case len(without(f.Evidence, wrong)) > 0:
			f.Evidence = without(f.Evidence, wrong)
		case uses:
			f.Evidence, d.Get(f.ID).Relation.Firmness, d.Get(f.ID).Relation.Hedge = left[:1], intel.Implied, ""
		default:
			f.SetAside = "its passage was removed"
		}
	}
}

func overlaps(e intel.Evidence, others []intel.Evidence) bool {
	return slices.ContainsFunc(others, func(other intel.Evidence) bool { return other.Match.Overlaps(e.Match) })
}

func without(evidence, unwanted []intel.Evidence) []intel.Evidence {
	return slices.DeleteFunc(slices.Clone(evidence), func(e intel.Evidence) bool { return overlaps(e, unwanted) })
}

// union makes room for the second list, if the first leaves it none.
func union(first, second []intel.Evidence) []intel.Evidence {
	second = without(second, first)
	all := slices.Concat(first[:min(len(first), intel.MaxEvidence-min(len(second), intel.MaxEvidence/2))], second)
	return all[:min(len(all), intel.MaxEvidence)]
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
