package mention

import (
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Classify decides what each candidate is, and returns those that may be names, in order of first mention.
func (t *Text) Classify(candidates []*Name, kinds *maxent.Model) []*Name {
	verdicts := map[string][]float64{}
	// The second round judges a name by the mentions that no longer name has taken, as "Type" is left by "S-Type".
	for range 2 {
		index := catalog.NewIndex[*Name](len(candidates))
		for i, features := range t.NameFeatures(candidates) {
			c := candidates[i]
			if c.judged != len(c.Mentions) {
				verdicts[c.Key] = t.heedUser(c, kinds.Probabilities(features))
			}
			n := &Name{Key: c.Key, Entries: c.Entries, judged: len(c.Mentions)}
			if n.settle(verdicts[c.Key]) && !t.namesPart(c) && !t.namesVariant(c) && !t.namesPlace(c, n.Kind) {
				index.Set(n.Key, n)
			}
		}
		candidates = t.gather(index)
	}
	var names []*Name
	for _, n := range candidates {
		if t.heedCatalogue(n) {
			names = append(names, n)
		} else {
			names = append(names, t.split(n, verdicts[n.Key])...)
		}
	}
	return names
}

// byFamily returns the chance of each family of kinds.
func byFamily(p []float64) []float64 {
	return []float64{Malware: p[Malware] + p[Tool] + p[Shared], Actor: p[Actor] + p[Shared], Campaign: p[Campaign], Organisation: p[Organisation]}
}

// settle gives a name its likeliest kind, and reports whether relevance should still consider it.
func (n *Name) settle(p []float64) bool {
	const possible = 0.2
	chances := byFamily(p)
	n.Kind = Kind(maxent.Best(chances))
	if n.Chance = chances[n.Kind]; n.Kind == Malware && p[Tool] > p[Malware]+p[Shared] {
		n.Kind = Tool
	}
	// Whether an organisation is a victim shows best in the report as a whole.
	return n.Chance >= possible || n.Kind == Organisation && n.Chance >= possible/2
}
