package facts

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// attacks returns each threat of which one report says that it attacked all of the frame's victims.
func (q *Inquiry) attacks(ctx context.Context) (all map[spot]ground, err error) {
	for i, keys := range q.Frame.Victims {
		grounds, err := q.follow(ctx, store.Reach{From: keys, To: frame.Threats().Families()}, route{in: verbs{intel.Targets}})
		if err != nil {
			return nil, err
		}
		next := strongest(grounds)
		if i == 0 {
			all = next
			continue
		}
		for at, g := range all {
			if other, ok := next[at]; ok {
				all[at] = g.with(other)
			} else {
				delete(all, at)
			}
		}
	}
	return all, nil
}

// within keeps the grounds that touch an attack on the frame's victims, in the report which tells of it.
func (q *Inquiry) within(grounds []ground, attacks map[spot]ground) (kept []ground) {
	if len(q.Frame.Victims) == 0 {
		return grounds
	}
	for _, g := range grounds {
		for _, node := range []graph.Key{g.lead().Other, g.lead().Own, g.statements[len(g.statements)-1].Own} {
			if attack, ok := attacks[spot{g.lead().Report, node}]; ok {
				kept = append(kept, g.with(attack))
				break
			}
		}
	}
	return kept
}

// attackers returns the wanted nodes of some attacks: who made them, or what they used or hit.
func (q *Inquiry) attackers(ctx context.Context, attacks map[spot]ground, want frame.Want) ([]*Finding, error) {
	grounds, err := q.timely(ctx, slices.Collect(maps.Values(attacks)))
	if err != nil {
		return nil, err
	}
	if !want.Has(string(intel.Actor)) && !want.Has(string(intel.Campaign)) {
		r := routeOf(frame.Use, frame.Agent)
		more, err := q.onward(ctx, grounds, route{append(r.out, intel.Targets), r.in}, want.Families())
		if err != nil {
			return nil, err
		}
		grounds = append(grounds, more...)
	}
	found, err := q.gather(ctx, grounds, nil, want)
	if err != nil || !q.Frame.Anyone {
		return found, err
	}
	unattributed, err := q.unattributed(ctx, grounds)
	return append(found, unattributed...), err
}

// unattributed returns the malware and campaigns of the attacks that their reports lay to no actor.
func (q *Inquiry) unattributed(ctx context.Context, attacks []ground) ([]*Finding, error) {
	attributed := map[int64]bool{}
	for _, g := range attacks {
		if g.lead().Other.Family() == string(intel.Actor) {
			attributed[g.lead().Original] = true
		}
	}
	var rest []ground
	for _, g := range attacks {
		if !attributed[g.lead().Original] {
			rest = append(rest, ground{g.statements, indirect * g.chance})
		}
	}
	found, err := q.gather(ctx, rest, nil, frame.Want{string(intel.Malware), string(intel.Campaign)})
	for _, f := range found {
		f.Detail = "no actor is named for it"
	}
	return found, err
}

// How returns the techniques, software and CVEs that a finding's own reports give it, a few of each.
func (q *Inquiry) How(ctx context.Context, f *Finding) (how []*Finding, err error) {
	var starts []ground
	for _, g := range slices.Concat(f.parts...) {
		starts = append(starts, ground{g.statements[:1], 1})
	}
	want := append(frame.Software(), string(intel.Vulnerability), frame.Technique)
	r := route{out: routeOf(frame.Use, frame.Agent).out}
	direct, err := q.onward(ctx, starts, r, want.Families())
	if err != nil {
		return nil, err
	}
	// Most of an attack is told as what its malware does.
	software := slices.DeleteFunc(slices.Clone(direct), func(g ground) bool { return g.lead().Other.Family() != graph.Software })
	further, err := q.onward(ctx, software, r, want.Families())
	if err != nil {
		return nil, err
	}
	grounds := slices.Concat(direct, further)
	for i := range grounds {
		grounds[i].statements = grounds[i].statements[:1]
	}
	found, err := q.gather(ctx, grounds, nil, want)
	// The report that best tells of the attack says how it was made. Others may only list what the attacker has ever used.
	elsewhere := func(m *Finding) int {
		if slices.ContainsFunc(m.parts[0], func(g ground) bool { return g.lead().Original == starts[0].lead().Original }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found, func(a, b *Finding) int { return cmp.Or(elsewhere(a)-elsewhere(b), stronger(a, b)) })
	const ofEach = 3
	for _, family := range want.Families() {
		some := slices.DeleteFunc(slices.Clone(found), func(m *Finding) bool {
			return m.Key.Family() != family || m.Key == f.Key || isFaint(m)
		})
		how = append(how, some[:min(len(some), ofEach)]...)
	}
	return how, err
}
