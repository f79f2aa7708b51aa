package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
)

// Verbs returns the types of relation that malware may have to other software: the classes of the verb classifier.
func Verbs() []intel.RelationType {
	return []intel.RelationType{intel.Drops, intel.Downloads, intel.VariantOf, intel.Uses}
}

// Types returns the relations that STIX 2.1 allows from one kind to another, of those that sentences state.
func Types(source, target intel.EntityKind) []intel.RelationType {
	people := source == intel.Actor || source == intel.Campaign
	one := func(t intel.RelationType) []intel.RelationType { return []intel.RelationType{t} }
	switch {
	case !source.IsThreat():
		return nil
	case target.IsVictim() && source != intel.Tool:
		return one(intel.Targets)
	case target == intel.Vulnerability:
		return one(intel.Exploits)
	case target == intel.Origin && source != intel.Tool:
		return one(intel.OriginatesFrom)
	case people && (target == intel.Malware || target == intel.Tool):
		return one(intel.Uses)
	case source == intel.Campaign && target == intel.Actor:
		return one(intel.AttributedTo)
	case source == intel.Tool && target == intel.Malware:
		return one(intel.Drops)
	case source == intel.Malware && target == intel.Malware:
		return Verbs()
	case source == intel.Malware && target == intel.Tool:
		return slices.DeleteFunc(Verbs(), func(t intel.RelationType) bool { return t == intel.VariantOf })
	case source == intel.Malware && target == cast.Address:
		return one(intel.CommunicatesWith)
	}
	return nil
}

// Family returns the first of the pair's possible types, which stands for them all.
func (p *Pair) Family() intel.RelationType { return p.Types[0] }

// group names the pairs that share features. What reports say of malware and tools is more
// like what they say of actors and tools than of other malware, and would blur the latter.
func (p *Pair) group() string {
	if p.Source.Kind == intel.Malware && p.Target.Kind == intel.Tool {
		return "equips"
	}
	return string(p.Family())
}

// Verb returns the likeliest type, given that the pair is related, and its chance.
// chances holds each statement's, and verbs gives the chance of each of [Verbs] in a statement.
func (p *Pair) Verb(chances []float64, verbs func(statement int) []float64) (intel.RelationType, float64) {
	if len(p.Types) == 1 {
		return p.Types[0], 1
	}
	votes, total := map[intel.RelationType]float64{}, 0.0
	for i, chance := range chances {
		for v, share := range verbs(i) {
			if verb := Verbs()[v]; slices.Contains(p.Types, verb) {
				// Squaring lets one clear sentence outvote many that only hold both names.
				total += chance * chance * share
				if verb != intel.VariantOf || p.Statements[i].lineage {
					votes[verb] += chance * chance * share
				}
			}
		}
	}
	best := p.Types[0]
	for _, verb := range p.Types {
		if votes[verb] > votes[best] {
			best = verb
		}
	}
	return best, votes[best] / max(total, 1e-12)
}
