package victim

import (
	"math"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Features describes each candidate in the light of the whole report. chances
// holds, for each mention of each candidate, the probability of each [Role].
func Features(candidates []*Candidate, chances [][][]float64) []maxent.Features {
	const likely = 0.5
	victims := map[intel.EntityKind]int{}
	company, mentions := map[list][]float64{}, 0
	for i, c := range candidates {
		mentions += len(c.Mentions)
		for j, m := range c.Mentions {
			company[m.list] = append(company[m.list], c.chance(chances[i], j, Victim))
		}
		if c.ranked(chances[i], Victim)[0] > likely {
			victims[c.Kind]++
		}
	}
	all := make([]maxent.Features, len(candidates))
	for i, c := range candidates {
		f, kind := &all[i], string(markOf(c.Kind))
		f.Add("kind", string(c.Kind))
		f.AddIf(c.Kind == intel.Sector, "sector", c.Code)
		f.AddIf(c.Mentions[0].form == unlistedForm, "unlisted")
		f.AddValue(math.Log(float64(len(c.Mentions))), "mentions", kind)
		f.AddValue(math.Log1p(float64(victims[c.Kind]))/2, "victims", kind)
		// One mention is little in a long report, and all that a short note has room for.
		f.AddValue(math.Log(float64(len(c.Mentions))/float64(mentions))/2, "share")
		f.AddValue(c.bestCompany(chances[i], company), "company", kind)
		for _, role := range []Role{Victim, Origin} {
			if role == Origin && c.Kind != intel.Country {
				continue
			}
			name, ps := strconv.Itoa(int(role)), c.ranked(chances[i], role)
			sum := total(ps)
			f.AddValue(maxent.LogOdds(ps[0])/2, "best", name)
			f.AddValue(ps[0], "best", name, kind)
			f.AddValue(sum/float64(len(ps)), "mean", name, kind)
			f.AddValue(math.Log1p(sum), "sum", name, kind)
			f.AddValue(c.chance(chances[i], 0, role), "first", name)
		}
	}
	return all
}

// bestCompany returns the mean chance of the other entries in the likeliest list that holds the candidate. A list's entries share their fate.
func (c *Candidate) bestCompany(chances [][]float64, company map[list][]float64) (best float64) {
	const mostRead = 30
	for i, m := range c.Mentions {
		if entries := company[m.list]; len(entries) > 1 && len(entries) <= mostRead {
			best = max(best, (total(entries)-c.chance(chances, i, Victim))/float64(len(entries)-1))
		}
	}
	return best
}

func total(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// ranked returns the mentions' chances of a role, the highest first.
func (c *Candidate) ranked(chances [][]float64, role Role) []float64 {
	ps := make([]float64, len(chances))
	for i := range chances {
		ps[i] = c.chance(chances, i, role)
	}
	slices.Sort(ps)
	slices.Reverse(ps)
	return ps
}
