package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
)

const (
	// keepFrom is the chance from which a pair is related. It gives the best F1 in cross-validation.
	keepFrom = 0.35
	// culpritFrom is lower, as someone attacked each victim and the question is only who.
	culpritFrom = 0.15
)

// Decide says which pairs are related, given the chance of each.
func Decide(pairs []*Pair, chances []float64) []bool {
	byEnds, culprit := map[[2]*cast.Member]float64{}, map[*cast.Member]int{}
	for i, p := range pairs {
		byEnds[[2]*cast.Member{p.Source, p.Target}] = chances[i]
		if best, ok := culprit[p.Target]; !p.isGuess() && (!ok || chances[i] > chances[best]) {
			culprit[p.Target] = i
		}
	}
	related := make([]bool, len(pairs))
	for i, p := range pairs {
		if p.isGuess() {
			continue
		}
		// Of "A drops B" and "B drops A", only the likelier stands.
		related[i] = chances[i] >= keepFrom && chances[i] > byEnds[[2]*cast.Member{p.Target, p.Source}] ||
			p.Family() == intel.Targets && culprit[p.Target] == i && chances[i] >= culpritFrom
	}
	// Where a sentence says who did it, another threat that is merely at hand did not. But an actor uses what its malware brings, unless that is another actor's.
	told, claimed := map[*cast.Member]bool{}, map[*cast.Member]bool{}
	for i, p := range pairs {
		told[p.Target] = told[p.Target] || related[i] && p.affirmed
		claimed[p.Target] = claimed[p.Target] || related[i] && p.affirmed && p.Source.Kind == intel.Actor
	}
	for i, p := range pairs {
		related[i] = related[i] && (p.affirmed || !told[p.Target] || p.Source.Kind == intel.Actor && !claimed[p.Target])
	}
	return related
}

// isGuess reports whether no sentence ties an actor to the other end, and it is one of several, is told
// from another, or is never in mind where the other is named. Attribution is no place to guess.
func (p *Pair) isGuess() bool {
	inMind := slices.ContainsFunc(p.Statements, func(s Statement) bool { return s.Directness > SourceOnly })
	actor := p.Source
	if p.Family() == intel.AttributedTo {
		actor, inMind = p.Target, slices.ContainsFunc(p.Statements, func(s Statement) bool { return s.Directness == SourceOnly })
	}
	return actor.Kind == intel.Actor && !p.affirmed && (actor.Share <= 0.5 || actor.Separate || !inMind)
}
