package mention

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Classify decides what each candidate is, and returns those that may be names.
func (t *Text) Classify(candidates []*Name, kinds *maxent.Model) []*Name {
	const possible = 0.2
	index, both := catalog.NewIndex[*Name](len(candidates)), map[*Name][2]float64{}
	for i, features := range t.NameFeatures(candidates) {
		if t.namesPart(candidates[i]) {
			continue
		}
		n, p := &Name{Key: candidates[i].Key, Entries: candidates[i].Entries}, kinds.Probabilities(features)
		chances := []float64{Malware: p[Malware] + p[Tool] + p[Shared], Actor: p[Actor] + p[Shared], Campaign: p[Campaign], Organisation: p[Organisation]}
		n.Kind = Kind(maxent.Best(chances))
		if n.Chance = chances[n.Kind]; n.Kind == Malware && p[Tool] > p[Malware]+p[Shared] {
			n.Kind = Tool
		}
		if n.Chance >= possible || n.Kind == Organisation && n.Chance >= possible/2 {
			index.Set(n.Key, n)
			both[n] = [2]float64{chances[Malware], chances[Actor]}
		}
	}
	// Gathering again gives back the mentions that a longer candidate took, if that was no name.
	var names []*Name
	for _, n := range t.gather(index) {
		names = append(names, n.split(both[n][0], both[n][1])...)
	}
	return names
}

// split makes two names of one that may stand for both an actor and its malware, each with the mentions that read as its kind.
func (n *Name) split(software, actor float64) []*Name {
	const shared = 0.3
	asActor := func(m Mention) bool { return m.Chances[Actor] > m.Chances[Malware]+m.Chances[Tool] }
	ofSoftware := slices.DeleteFunc(slices.Clone(n.Mentions), asActor)
	if min(software, actor) < shared || len(ofSoftware) == 0 || len(ofSoftware) == len(n.Mentions) {
		return []*Name{n}
	}
	ofActor := slices.DeleteFunc(slices.Clone(n.Mentions), func(m Mention) bool { return !asActor(m) })
	return []*Name{{n.Key, ofSoftware, n.Entries, Malware, software, true}, {n.Key, ofActor, n.Entries, Actor, actor, true}}
}
