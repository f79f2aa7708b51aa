package victim

import (
	"math"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// describe gives a mention its features. None says which country it is: who attacks and who is attacked is for the report to say.
func (m *Mention) describe(in entity.Input, text *wording.Text, c *Candidate) {
	const shortNote = 2000
	f, kind := &m.Features, string(markOf(c.Kind))
	words := text.Words(wording.Window(in.Doc, m.Span))
	before, after := words.Around(m.Span)
	beforeList, earlier := before.PastList()
	afterList, later := after.PastList()
	introduction, listed := text.Introduction(m.Start)
	if listed && len(beforeList) == 0 {
		// An entry in a list goes on from the sentence that introduces it.
		beforeList = introduction.Reversed()
	}

	f.Add("form", string(c.Kind), m.form)
	f.AddIf(c.Kind == intel.Sector || c.Kind == intel.System && m.form != unlistedForm, "phrase", prose.Key(in.Doc.Slice(m.Span)))
	f.AddIf(m.form == unlistedForm, "unlisted", beforeList.Path(1), afterList.At(0).Class)
	f.Add("section", strconv.Itoa(int(in.Outline.At(m.Start))))
	f.Add("list", kind, wording.Scale(earlier+later))
	f.Add("length", wording.Scale(len(words)))
	f.Add("place", wording.Scale(intel.Locate(in.Doc.Sentences, m.Start)))
	f.AddIf(m.Start > max(shortNote, len(in.Doc.Text)*9/10), "closing")
	f.AddIf(beforeList.First(2).Has("aim", "strike"), "object")

	// Systems are spoken of in their own way; what marks a country as a victim marks a sector too.
	family := "victim"
	if c.Kind == intel.System {
		family = "system"
	}
	for _, side := range []struct {
		name       string
		near, past wording.Words
	}{{"before", before, beforeList}, {"after", after, afterList}} {
		near := side.near
		if near.At(0).Stem == "-" {
			near = near[1:]
		}
		f.Add(side.name, kind, near.At(0).Stem)
		f.Add(side.name, "two", kind, near.At(0).Stem, near.At(1).Stem)
		f.Add(side.name, "class", kind, m.form, near.At(0).Class)
		f.Add(side.name, "classes", kind, near.At(0).Class, near.At(1).Class)
		f.Add(side.name, "list", kind, side.past.At(0).Stem)
		f.Add(side.name, "path", family, side.past.Path(2))
		side.past.First(4).AddClasses(f, 1, side.name+" near "+kind)
		side.past.First(20).AddClasses(f, 0.7, side.name+" far "+family)
		side.past.First(8).AddStems(f, 0.5, side.name+" word "+family)
	}
	words.AddClasses(f, 0.5, "sentence "+family)
	words.First(60).AddStems(f, 0.25, "sentence word "+family)
	if listed {
		introduction.AddClasses(f, 0.7, "introduction "+family)
	} else {
		introduction.AddClasses(f, 0.25, "previous "+family)
	}
	m.list = list{kind, beforeList.At(0).End}
	if len(beforeList) == 0 {
		m.list.after = -1 - intel.Locate(in.Doc.Sentences, m.Start)
	}
	m.hosting, m.past = c.Kind != intel.Sector && c.Kind != intel.System && hosting(beforeList), past(before)
}

// Features describes each candidate in the light of the whole report. chances
// holds, for each mention of each candidate, the probability of each [Role].
func Features(candidates []*Candidate, chances [][][]float64) []maxent.Features {
	const clear = 0.5
	victims := map[intel.EntityKind]int{}
	company, mentions := map[list][]float64{}, 0
	for i, c := range candidates {
		mentions += len(c.Mentions)
		for j, m := range c.Mentions {
			company[m.list] = append(company[m.list], c.chance(chances[i], j, Victim))
		}
		if c.ranked(chances[i], Victim)[0] > clear {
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
