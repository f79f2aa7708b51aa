package review

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// The reasons for which a relation follows its ends out of the result. It comes back when they no longer hold.
const (
	endGone = "one of its ends was rejected"
	unfit   = "one of its ends was changed to what it cannot join"
)

// Verbs returns the relations that one finding may have to another: those of STIX 2.1, and for a tool also those of malware's behaviour.
func Verbs(source, target Item) []intel.RelationType {
	var from, to intel.EntityKind
	if source.Entity != nil {
		from = source.Entity.Kind
	}
	if target.Entity != nil {
		to = target.Entity.Kind
	}
	people, malware := from == intel.Actor || from == intel.Campaign, from == intel.Malware
	program := malware || from == intel.Tool
	software := to == intel.Malware || to == intel.Tool
	host := target.Observable != nil && slices.Contains([]intel.ObservableKind{intel.IPv4, intel.IPv6, intel.DomainName, intel.URL}, target.Observable.Kind)
	var verbs []intel.RelationType
	for _, verb := range []struct {
		intel.RelationType
		fits bool
	}{
		{intel.Uses, (people || program) && (software || target.Technique != nil)},
		{intel.Targets, from.IsThreat() && to.IsVictim()},
		{intel.Exploits, from.IsThreat() && to == intel.Vulnerability},
		{intel.Drops, program && software},
		{intel.Downloads, program && software},
		{intel.VariantOf, malware && to == intel.Malware},
		{intel.CommunicatesWith, program && host},
		{intel.AttributedTo, from == intel.Campaign && to == intel.Actor},
		{intel.OriginatesFrom, (people || malware) && to == intel.Origin},
		{intel.Indicates, source.Observable != nil && source.Observable.Indicator && to.IsThreat()},
		{intel.Mitigates, from == intel.Mitigation && (target.Technique != nil || software || to == intel.Vulnerability)},
	} {
		if verb.fits && source.ID() != target.ID() {
			verbs = append(verbs, verb.RelationType)
		}
	}
	return verbs
}

// Identify gives a relation the id that follows from its ends and type.
func Identify(r *intel.Relation) {
	r.ID = intel.FindingID("relation", r.Source, string(r.Type), r.Target)
}

// joined returns a stored relation with the ids that its ends have now, and any other finding as it is.
// With keep, it brings back an end that this analysis misses or sets aside, and returns none if it cannot.
func (d *Draft) joined(it Item, ends []Item, keep bool) Item {
	if it.Relation == nil {
		return it
	}
	it = it.Clone()
	for _, id := range []*string{&it.Relation.Source, &it.Relation.Target} {
		then := ends[slices.IndexFunc(ends, func(end Item) bool { return end.ID() == *id })]
		end := d.find(then)
		if keep && (end == Item{} || !end.Kept() && end.Finding().Review != intel.Rejected) {
			d.put(&Change{Was: then, State: intel.Accepted}, nil)
			end = d.find(then)
		}
		if *id = end.ID(); *id == "" {
			return Item{}
		}
	}
	was := it.ID()
	if Identify(it.Relation); keep && it.ID() != was && !slices.Contains(Verbs(d.Get(it.Relation.Source), d.Get(it.Relation.Target)), it.Relation.Type) {
		return Item{}
	}
	return it
}

// Replace puts a finding in the place of another, with its relations and steps, unless its own id is taken. It is no analyst's word on either.
func (d *Draft) Replace(id string, heir Item) {
	if d.Get(heir.ID()) == (Item{}) {
		d.set(id, heir)
		d.repoint(id, heir)
	}
}

// repoint hands the relations and steps of a finding that is no more to the one that took its place.
func (d *Draft) repoint(old string, heir Item) {
	swap := func(id string) string {
		if id == old {
			return heir.ID()
		}
		return id
	}
	for it := range d.All() {
		switch {
		case it.Relation != nil && (it.Relation.Source == old || it.Relation.Target == old):
			r := clone(it.Relation)
			r.Source, r.Target = swap(r.Source), swap(r.Target)
			d.rejoin(it.ID(), r)
		case it.Step != nil && slices.Contains(slices.Concat(it.Step.Entities, it.Step.Observables), old):
			step := d.own(it).Step
			step.Entities, step.Observables = swapped(step.Entities, swap), swapped(step.Observables, swap)
		}
	}
}

func swapped(ids []string, swap func(string) string) (all []string) {
	for _, id := range ids {
		if !slices.Contains(all, swap(id)) {
			all = append(all, swap(id))
		}
	}
	return all
}

// rejoin puts a relation with a new end in the place of the one with an id.
func (d *Draft) rejoin(id string, r *intel.Relation) {
	verbs := Verbs(d.Get(r.Source), d.Get(r.Target))
	// Who drops or downloads a program uses it.
	if (r.Type == intel.Drops || r.Type == intel.Downloads) && !slices.Contains(verbs, r.Type) && slices.Contains(verbs, intel.Uses) {
		r.Type = intel.Uses
	}
	if r.SetAside == unfit {
		r.SetAside = ""
	}
	// ATT&CK listed a mitigation for the technique as it was.
	if r.Kept() && (!slices.Contains(verbs, r.Type) || r.Type == intel.Mitigates && r.Review == "") {
		r.SetAside = unfit
	}
	Identify(r)
	twin := d.Get(r.ID).Relation
	if twin == nil && r.Source != r.Target {
		d.set(id, Item{Relation: r})
		return
	}
	if d.remove(id); twin != nil {
		if twin.Review != "" || r.Review == "" && twin.Kept() {
			r, twin = clone(twin), r
		}
		r.Evidence = union(r.Evidence, twin.Evidence)
		d.set(r.ID, Item{Relation: r})
	}
}

// Unfit reports whether a relation says that a value indicates something, after an analyst has made it no indicator.
func (d *Draft) Unfit(r *intel.Relation) bool {
	source := d.Get(r.Source).Observable
	return r.Type == intel.Indicates && source != nil && !source.Indicator && (source.Review == intel.Changed || source.Review.Confirmed() && source.Role != intel.RoleAttacker)
}

// follow sets aside the relations whose ends are gone.
func (d *Draft) follow(relations []intel.Relation) {
	for i := range relations {
		r := &relations[i]
		if r.SetAside == endGone {
			r.SetAside = ""
		}
		switch {
		case !r.Kept():
		case !d.Get(r.Source).Kept() || !d.Get(r.Target).Kept():
			r.SetAside = endGone
		case d.Unfit(r):
			r.SetAside = unfit
		}
	}
}
