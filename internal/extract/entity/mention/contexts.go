package mention

import (
	"math"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Sample returns up to 40 of some mentions, evenly spread, which is enough to describe them.
func Sample[T any](mentions []T) []T {
	const most = 40
	if len(mentions) <= most {
		return mentions
	}
	sample := make([]T, most)
	for i := range sample {
		sample[i] = mentions[i*len(mentions)/most]
	}
	return sample
}

// addContexts gives the words next to the mentions.
func (t *Text) addContexts(f *maxent.Features, n *Name) {
	const reach = 7
	sample := Sample(n.Mentions)
	share, weight := 1/float64(len(sample)), 0.5/math.Sqrt(float64(len(sample)))
	for _, m := range sample {
		before, after, s := t.Near(m.First, -1), t.Near(m.End-1, 1), t.SentenceOf(m.First)
		f.AddValue(weight, "before", before.Feature())
		f.AddValue(weight, "after", after.Feature())
		f.AddValue(weight, "class before", string(before.Class), t.Gap(m.First))
		f.AddValue(weight, "class after", string(after.Class), t.Gap(m.End))
		if class := t.definition(m.Range); class != "" {
			f.AddValue(telling*math.Sqrt(share), "defined as", string(class))
		}
		for n := 2; n <= reach; n++ {
			f.AddValue(weight/2, "class left", string(t.Near(m.First, -n).Class))
			f.AddValue(weight/2, "class right", string(t.Near(m.End-1, n).Class))
		}
		f.AddValue(share, "setting", flag(s.TitleCase || s.Block == intel.Code), flag(t.Introduces(m.First)))
		f.AddValue(share, "in a longer name", flag(t.joined(m.First) && t.Tokens[m.First-1].capital), flag(t.joined(m.End) && t.Tokens[m.End].capital))
	}
}

// addVictimhood gives the words around what reads as an organisation, since only a victim counts as one.
func (t *Text) addVictimhood(f *maxent.Features, n *Name) {
	const reach, plausible = 20, 0.15
	sample := Sample(n.Mentions)
	for _, m := range sample {
		if m.Chances[Organisation] < plausible {
			continue
		}
		weight := float64(m.Chances[Organisation]) / math.Sqrt(float64(len(sample)))
		s := t.SentenceOf(m.First)
		for at := max(s.First, m.First-reach); at < min(s.End, m.End+reach); at++ {
			if w := t.Tokens[at].Word; w.Class != Function {
				f.AddValue(weight, "by an organisation", w.Stem())
			}
			if t.Tokens[at].Word.Class == attackVerb {
				f.AddValue(2*weight, "attack on an organisation", flag(at < m.First), Scale(max(m.First-at, at-m.End)/4))
			}
		}
	}
}
