package facts

import (
	"context"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// links finds the nodes that meet the frame's conditions.
func (q *Inquiry) links(ctx context.Context) ([]*Finding, error) {
	found, err := q.meeting(ctx, q.Frame.Want)
	// Many reports know whose an address is only by the malware.
	if err == nil && len(found) == 0 && slices.Equal(q.Frame.Want, frame.Want{string(intel.Actor)}) && !q.Frame.Closed && !q.Frame.Counted && q.asksOf(graph.Value) {
		return q.meeting(ctx, frame.Threats())
	}
	if err == nil && q.Frame.Closed && q.Frame.Among == nil && q.asksOf(string(intel.Vulnerability)) &&
		routeOf(q.Frame.Conditions[0].Verb, frame.Agent).has(intel.Exploits, false) {
		listed, err := q.knownExploited(ctx)
		return append(found, listed...), err
	}
	return found, err
}

// asksOf reports whether the only condition is on a thing of a family.
func (q *Inquiry) asksOf(family string) bool {
	return len(q.Frame.Conditions) == 1 && q.Frame.Conditions[0].Is(family)
}

func (q *Inquiry) meeting(ctx context.Context, want frame.Want) (found []*Finding, err error) {
	attacks, err := q.attacks(ctx)
	if err != nil {
		return nil, err
	}
	// Where a group is from holds whenever and whomever it attacks, and is no alternative to what it does.
	var origins, deeds [][]*Finding
	var excluded []*Finding
	for _, c := range q.Frame.Conditions {
		if found, err = q.meetingOne(ctx, c, attacks, want); err != nil {
			return nil, err
		}
		switch {
		case c.Excludes:
			excluded = append(excluded, slices.DeleteFunc(found, isFaint)...)
			q.note("What no source ties to %s may still be tied to it.", c.Name)
		case c.Verb == frame.Originate:
			origins = append(origins, found)
		default:
			deeds = append(deeds, found)
		}
	}
	if len(q.Frame.Victims) > 0 && deeds == nil {
		if found, err = q.attackers(ctx, attacks, want); err != nil {
			return nil, err
		}
		deeds = append(deeds, found)
	}
	switch {
	case deeds == nil:
		found = joinAll(origins, true)
	case origins == nil:
		found = joinAll(deeds, q.Frame.Either)
	default:
		found = join(joinAll(deeds, q.Frame.Either), joinAll(origins, true), false)
	}
	among := q.Frame.Among
	return q.forTactics(slices.DeleteFunc(found, func(f *Finding) bool {
		return among != nil && !slices.Contains(among, f.Key) || slices.ContainsFunc(excluded, func(e *Finding) bool { return e.Key == f.Key })
	})), nil
}

func (q *Inquiry) meetingOne(ctx context.Context, c frame.Condition, attacks map[spot]ground, want frame.Want) ([]*Finding, error) {
	if c.Nation {
		return q.meetingNation(ctx, c, attacks, want)
	}
	grounds, facts, err := q.linked(ctx, c, want)
	if err == nil && c.Verb != frame.Originate {
		grounds, err = q.timely(ctx, q.within(grounds, attacks))
	}
	if err != nil {
		return nil, err
	}
	found, err := q.gather(ctx, grounds, facts, want)
	own := c.Keys()
	found = slices.DeleteFunc(found, func(f *Finding) bool { return c.Verb != frame.Refine && slices.Contains(own, f.Key) })
	if isExclusive(c) {
		found = slices.DeleteFunc(found, q.Wrong)
		contest(found)
	} else if err == nil && c.Verb == frame.Originate {
		err = q.contestOrigins(ctx, found, own)
	}
	return found, err
}

// meetingNation puts a condition to each group from its place. An answer is cited for the group that gives it most surely.
func (q *Inquiry) meetingNation(ctx context.Context, c frame.Condition, attacks map[spot]ground, want frame.Want) (all []*Finding, err error) {
	groups, err := q.meetingOne(ctx, frame.Condition{Thing: c.Thing, Verb: frame.Originate, Role: frame.Patient}, nil, frame.Want{string(intel.Actor)})
	if err != nil {
		return nil, err
	}
	const mostGroups = 20
	groups = slices.DeleteFunc(groups, isFaint)
	slices.SortStableFunc(groups, stronger)
	for _, group := range groups[:min(len(groups), mostGroups)] {
		names, err := q.Names.Names().Of(ctx, group.Key)
		if err != nil {
			return nil, err
		}
		found, err := q.meetingOne(ctx, frame.Condition{Thing: frame.Thing{Senses: []profile.Sense{{Keys: names.Keys}}}, Verb: c.Verb, Role: c.Role}, attacks, want)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			f.Detail, f.Confidence, f.parts = "by "+group.Text, f.Confidence*group.Confidence, append(f.parts, group.parts[0][:1])
		}
		all = append(all, found...)
	}
	slices.SortStableFunc(all, stronger)
	return distinct(all), nil
}

// linked returns what reports and ATT&CK say along a condition.
func (q *Inquiry) linked(ctx context.Context, c frame.Condition, want frame.Want) (grounds []ground, facts []profile.Fact, err error) {
	r, families := routeOf(c.Verb, c.Role), want.Families()
	if grounds, err = q.follow(ctx, store.Reach{From: c.Keys(), To: families}, r); err != nil {
		return nil, nil, err
	}
	// A report's advice is tied to its techniques by ATT&CK's word alone, and so adds nothing to that.
	grounds = slices.DeleteFunc(grounds, func(g ground) bool {
		return q.general() && g.lead().Verb == intel.Mitigates && g.lead().Doubt == graph.Doubt(intel.Implied)
	})
	for _, sense := range c.Senses {
		for _, f := range q.Names.Facts(sense.Keys) {
			if q.general() && r.has(f.Verb, f.Incoming) && slices.Contains(families, f.Other.Family()) {
				facts = append(facts, f)
			}
		}
	}
	more, err := q.throughSoftware(ctx, c, r, families)
	return append(grounds, more...), facts, err
}

// indirect discounts a link through software, which others may use too.
const indirect = 0.8

// throughSoftware links an attacker to the indicators and CVEs that a report gives for the software which it says the attacker uses.
func (q *Inquiry) throughSoftware(ctx context.Context, c frame.Condition, r route, families []string) ([]ground, error) {
	attackers, means := []string{string(intel.Actor), string(intel.Campaign)}, []string{graph.Value, string(intel.Vulnerability)}
	first, second, ends := route{out: verbs{intel.Uses}}, r, means
	if c.Is(means...) {
		first, second, ends = r, route{in: verbs{intel.Uses}}, attackers
	} else if !c.Is(attackers...) {
		return nil, nil
	}
	if ends = slices.DeleteFunc(ends, func(family string) bool { return !slices.Contains(families, family) }); len(ends) == 0 {
		return nil, nil
	}
	software, err := q.follow(ctx, store.Reach{From: c.Keys(), To: []string{graph.Software}}, first)
	if err != nil {
		return nil, err
	}
	grounds, err := q.onward(ctx, software, second, ends)
	for i := range grounds {
		grounds[i].chance *= indirect
	}
	return grounds, err
}
