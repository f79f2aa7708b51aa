package entity

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A report is about what it names often, names in its title, gives a name to, or lists indicators for.
const (
	titleWeight      = 4
	openingWeight    = 1.5
	coinedWeight     = 3
	usedWeight       = 2
	listedWeight     = 1.5
	comparisonWeight = 0.4
	// An entity is kept from this weight, and from this share of the weightiest of its kind.
	minWeight     = 2.5
	minToolWeight = 1
	minShare      = 0.04
	minActorShare = 0.3
)

func judgeRelevance(in Input, cat *catalog.Catalog, groups []group) []Found {
	found := make([]Found, len(groups))
	top := map[intel.EntityKind]float64{}
	for i, g := range groups {
		found[i] = g.entity(in, cat)
		top[found[i].Kind] = max(top[found[i].Kind], found[i].Weight)
	}
	// A note of a few lines names each thing once.
	const fullReport = 3000
	floor := max(1, minWeight*min(1, float64(len(in.Doc.Text))/fullReport))
	for i := range found {
		f := &found[i]
		need := max(floor, minShare*top[f.Kind])
		switch f.Kind {
		case intel.Tool:
			need = minToolWeight
		case intel.Actor:
			need = max(floor, minActorShare*top[f.Kind])
		default:
		}
		f.Confidence = math.Round(100*(0.3+0.6*f.Weight/(f.Weight+2*minWeight))) / 100
		switch {
		case f.Weight == 0:
			f.SetAside = onlyInClutter
		case f.Weight < need:
			f.SetAside = "named only in passing, as background or comparison"
		}
	}
	return found
}

func (g group) entity(in Input, cat *catalog.Catalog) Found {
	f := Found{Entity: intel.Entity{Kind: g[0].kind, Name: g[0].spelling(in.Doc)}}
	f.Method = "introduced-name"
	var mentions []mention
	for i, n := range g {
		if i > 0 {
			f.Aliases = append(f.Aliases, n.spelling(in.Doc))
		}
		if n.entry != nil {
			f.Method = "catalogue-name"
			if ref, ok := cat.Attack().Ref(n.entry.AttackID); ok && f.Attack == nil && n.kind == f.Kind {
				f.Attack = &ref
			}
		}
		mentions = append(mentions, n.mentions...)
	}
	slices.SortFunc(mentions, func(a, b mention) int { return cmp.Compare(a.Start, b.Start) })
	for _, m := range mentions {
		f.Mentions = append(f.Mentions, m.Span)
		f.Weight += weigh(in, m)
	}
	if title := prose.Key(in.Doc.Title); f.Weight > 0 && slices.ContainsFunc(g, func(n *name) bool { return strings.Contains(title, n.key) }) {
		f.Weight += titleWeight
	}
	f.cite(in.Doc)
	return f
}

func weigh(in Input, m mention) float64 {
	const opening = 1200
	before, _ := around(in.Doc, m.sentence, m.Span, 60)
	switch section := in.Outline.At(m.Start); {
	case section == outline.References || section == outline.Boilerplate:
		return 0
	case section == outline.Indicators:
		return listedWeight
	case section == outline.Advice || section == outline.Detections || before.Has(comparisonCues):
		return comparisonWeight
	case introduces(before) && before.Has("we|our|track|tracks|tracking"):
		return coinedWeight
	case before.EndsWith(useVerbs) || before.DropLast().EndsWith(useVerbs) && before.EndsWith("the|a|an"):
		return usedWeight
	case m.Start < opening:
		return openingWeight
	}
	return 1
}
