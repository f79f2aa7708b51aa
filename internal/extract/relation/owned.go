package relation

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/owner"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// An ownership gives one passage to a threat.
type ownership struct {
	owner.Candidate
	chance   float64
	evidence intel.Evidence
}

// techniques gives each technique to the owner of each passage that shows it.
func (m *Model) techniques(c *cast.Cast, techniques []intel.Technique) []intel.Relation {
	var relations []intel.Relation
	for _, t := range techniques {
		for _, o := range m.owners(c, t.Evidence, owner.Behaviour) {
			finding, firmness := o.claim(t.Finding)
			relations = append(relations, Link(o.ID, intel.Uses, t.ID, finding, firmness))
		}
	}
	return relations
}

// indicators gives each indicator to one threat.
func (m *Model) indicators(c *cast.Cast, observables []intel.Observable) []intel.Relation {
	var relations []intel.Relation
	for _, indicator := range observables {
		if !indicator.Indicator {
			continue
		}
		if owners := m.owners(c, indicator.Evidence, owner.Indicator); len(owners) > 0 {
			best := owners[0]
			for _, o := range owners {
				if o.beats(best) {
					best = o
				}
			}
			finding, firmness := best.claim(indicator.Finding)
			relations = append(relations, Link(indicator.ID, intel.Indicates, best.ID, finding, firmness))
		}
	}
	return relations
}

// owners returns the different owners of a finding's strongest passages, each with its best passage.
func (m *Model) owners(c *cast.Cast, evidence []intel.Evidence, passage owner.Passage) []ownership {
	const maxPassages = 5
	var owners []ownership
	for _, e := range evidence[:min(len(evidence), maxPassages)] {
		candidates := owner.Candidates(c, e.Match, passage)
		chances := make([]float64, len(candidates))
		for i, candidate := range candidates {
			chances[i] = m.Owner.Probability(candidate.Features)
		}
		best, chance, ok := owner.Best(chances)
		if !ok {
			continue
		}
		o := ownership{candidates[best], chance, e}
		if i := slices.IndexFunc(owners, func(other ownership) bool { return other.Member == o.Member }); i < 0 {
			owners = append(owners, o)
		} else if o.beats(owners[i]) {
			owners[i] = o
		}
	}
	return owners
}

// beats prefers a passage that names its owner, and then the surer.
func (o ownership) beats(other ownership) bool {
	if o.Named != other.Named {
		return o.Named
	}
	return o.chance > other.chance
}

func (o ownership) claim(owned intel.Finding) (intel.Finding, intel.Firmness) {
	finding := intel.Finding{Method: "owner-model", Confidence: maxent.Rounded(o.chance * o.Confidence * owned.Confidence), Evidence: []intel.Evidence{o.evidence}}
	if o.Named {
		return finding, intel.Stated
	}
	return finding, intel.Implied
}
