// Package pair lists the pairs of a report's cast that may be related, with
// the sentences that may say so, and describes both for the classifiers.
package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Pair is two members whose kinds can be related.
type Pair struct {
	Source, Target *cast.Member
	Types          []intel.RelationType
	Statements     []Statement
	// denied and affirmed say whether a sentence holds both ends with a denial, and without one.
	// refuted says that one rejects the relation outright.
	denied, affirmed, refuted bool
}

// A Statement is a place that may state a pair's relation.
type Statement struct {
	// Span runs from one end to the other.
	intel.Span
	Directness Directness
	Features   maxent.Features
	// plain says that its grammar has the source act on the target.
	// lineage says that it has a word for descent.
	plain, lineage bool
}

// Directness says how much of a relation a statement puts into words.
type Directness int

// The degrees, the weakest first. In the first two, one end is only in the reader's mind.
const (
	SourceOnly Directness = iota
	TargetOnly
	BothEnds
	BothEndsAndVerb
)

// Implied reports whether one end is absent.
func (s Statement) Implied() bool { return s.Directness < BothEnds }

// rejected reports whether the report speaks against the pair. Against a refutation, only a plain statement stands.
func (p *Pair) rejected() bool {
	return p.denied && !p.affirmed || p.refuted && !slices.ContainsFunc(p.Statements, func(s Statement) bool { return s.plain })
}

func (p *Pair) count(directness Directness) (n int) {
	for _, s := range p.Statements {
		if s.Directness == directness {
			n++
		}
	}
	return n
}
