package analysis

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// sortGoals puts those first that can be reached: the weightiest, and among those the likeliest.
func sortGoals(goals []exposure.Goal) {
	slices.SortStableFunc(goals, func(a, b exposure.Goal) int {
		x, y := cost(a), cost(b)
		if x == nil || y == nil {
			return estate.First(x != nil, y != nil)
		}
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(*x, *y))
	})
}

// assets puts those first that the attacker reaches, and then those with the gravest flaw.
func assets(graph *attack.Graph, threat *exposure.Threat) []exposure.Asset {
	type ranked struct {
		exposure.Asset
		gravest float64
	}
	all := make([]ranked, len(graph.Network().Assets))
	for i, a := range graph.Network().Assets {
		r := &all[i]
		r.Asset = exposure.Asset{
			Name: a.Name, Addresses: a.Addresses, Zones: a.Zones, Reached: graph.Reached(i),
			Software: len(a.Software), Unlisted: len(a.Software)+len(a.Findings) == 0, Unchecked: a.Unchecked, Verdicts: verdicts(a, threat),
		}
		for _, f := range a.Flaws {
			if f.Status == exposure.Affected {
				r.Affected++
			} else {
				r.Unknown++
			}
			if f.Unlikely {
				r.Unlikely++
				continue
			}
			if r.gravest = max(r.gravest, f.Score); f.KEV {
				r.gravest, r.KEV = math.Inf(1), r.KEV+1
			}
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		return cmp.Or(estate.First(a.Reached, b.Reached), cmp.Compare(b.gravest, a.gravest), cmp.Compare(b.Affected+b.Unknown, a.Affected+a.Unknown))
	})
	list := make([]exposure.Asset, len(all))
	for i, r := range all {
		list[i] = r.Asset
	}
	return list
}

func verdicts(a *estate.Asset, threat *exposure.Threat) iter.Seq[*exposure.Verdict] {
	return func(yield func(*exposure.Verdict) bool) {
		open := make([]*exposure.Verdict, len(a.Flaws))
		for i, f := range a.Flaws {
			open[i] = f.Verdict
		}
		slices.SortStableFunc(open, estate.WorseFirst)
		for _, v := range open {
			if !yield(v) {
				return
			}
		}
		for v := range a.NotAffected() {
			if exploits(threat, v) && !yield(v) {
				return
			}
		}
	}
}
