package train

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
)

// addPairs scores the relations between members that the labels know.
func (s *Scores) addPairs(r *report) {
	var verdicts []float64
	for _, c := range r.cases {
		verdicts = append(verdicts, c.verdict[1])
	}
	for i, related := range pair.Decide(r.pairs, verdicts) {
		c := r.cases[i]
		if !c.known {
			continue
		}
		verb, rightVerb := c.Verb(yes(c.statements), func(i int) []float64 { return c.verbs[i] })
		s.calibration(relationTable).Add(verdicts[i]*rightVerb, slices.Contains(c.types, verb))
		if related {
			s.row(relationTable, string(verb)).Find(slices.Contains(c.types, verb))
			if scored := coarse(c.Source, c.Target, verb); scored != "" && !c.optional {
				s.row(coarseTable, scored).Find(slices.ContainsFunc(c.types, func(t intel.RelationType) bool { return coarse(c.Source, c.Target, t) == scored }))
			}
		}
	}
	// A labelled relation is wanted even if no sentence made its ends a pair.
	known := make([]keys, len(r.cast.Members))
	for i, m := range r.cast.Members {
		known[i] = r.keys(m)
	}
	for i, source := range r.cast.Members {
		for j, target := range r.cast.Members {
			if allowed := pair.Types(source.Kind, target.Kind); i != j && allowed != nil {
				if types := r.typesBetween(known[i], known[j], allowed); types != nil {
					s.row(relationTable, string(types[0])).Gold++
					if scored := coarse(source, target, types[0]); scored != "" && !r.optional(source.Kind, known[i]) && !r.optional(target.Kind, known[j]) {
						s.row(coarseTable, scored).Gold++
					}
				}
			}
		}
	}
}

// coarse returns the type of a relation among actors and malware when all ways of delivering are one, or "" for other kinds.
func coarse(source, target *cast.Member, verb intel.RelationType) string {
	switch {
	case target.Kind != intel.Malware || source.Kind != intel.Actor && source.Kind != intel.Malware:
		return ""
	case source.Kind == intel.Malware && delivers(verb):
		return "delivers"
	}
	return string(verb)
}
