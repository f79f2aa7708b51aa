package relation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/hedge"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// stated returns the relations among the cast, those of the weightiest source first.
func (m *Model) stated(c *cast.Cast) []intel.Relation {
	pairs := pair.Find(c)
	chances := make([][]float64, len(pairs))
	for i, p := range pairs {
		for _, s := range p.Statements {
			chances[i] = append(chances[i], m.Statement.Probability(s.Features))
		}
	}
	verdicts := make([]float64, len(pairs))
	for i, features := range pair.Features(pairs, chances) {
		verdicts[i] = m.Pair.Probability(features)
	}
	bySource := map[*cast.Member][]intel.Relation{}
	for i, related := range pair.Decide(pairs, verdicts) {
		if related {
			bySource[pairs[i].Source] = append(bySource[pairs[i].Source], m.relate(c, pairs[i], chances[i], verdicts[i]))
		}
	}
	var relations []intel.Relation
	for _, member := range c.Members {
		relations = append(relations, bySource[member]...)
	}
	return relations
}

// relate gives a related pair its type, evidence and firmness.
func (m *Model) relate(c *cast.Cast, p *pair.Pair, chances []float64, verdict float64) intel.Relation {
	verb, rightVerb := p.Verb(chances, func(i int) []float64 { return m.Verb.Probabilities(p.Statements[i].Features) })
	finding := intel.Finding{Method: "relation-model", Confidence: maxent.Rounded(verdict * rightVerb * p.Source.Confidence * p.Target.Confidence)}
	r := Link(p.Source.ID, verb, p.Target.ID, finding, intel.Stated)

	statements := strongest(p.Statements, chances)
	if statements[0].Directness < pair.BothEndsAndVerb {
		r.Firmness = intel.Implied
	}
	earliest := slices.MinFunc(statements, func(a, b pair.Statement) int { return cmp.Compare(a.Start, b.Start) })
	for i, s := range statements {
		hedges := hedge.Near(c, s.Span, p.Family())
		h, ok := hedge.Choose(hedges, func(i int) float64 { return m.Hedge.Probability(hedges[i].Features) })
		// A report states its doubt once, at the outset, and then writes as if it had none.
		if ok && (i == 0 && s.Directness > pair.SourceOnly || !s.Implied() && (h.Formal || h.Governs && s.Span == earliest.Span)) {
			r.Firmness, r.Hedge = h.Firmness, strings.Join(strings.Fields(c.Doc.Slice(h.Span)), " ")
			statements[0], statements[i] = s, statements[0]
			break
		}
	}
	for _, s := range statements {
		evidence := c.Doc.Cite(s.Span)
		if !slices.ContainsFunc(r.Evidence, func(e intel.Evidence) bool { return e.Overlaps(evidence.Span) }) {
			r.Evidence = append(r.Evidence, evidence)
		}
	}
	return r
}

// strongest returns the best few statements, in order. A direct one is better evidence than its chance alone says.
func strongest(statements []pair.Statement, chances []float64) []pair.Statement {
	const most, floor = 4, 0.6
	discount := [...]float64{pair.SourceOnly: 0.01, pair.TargetOnly: 0.3, pair.BothEnds: 0.4, pair.BothEndsAndVerb: 1}
	worth := func(i int) float64 { return discount[statements[i].Directness] * chances[i] }
	order := make([]int, len(statements))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth(b), worth(a)) })
	var best []pair.Statement
	for _, i := range order[:min(len(order), most)] {
		if worth(i) >= floor*worth(order[0]) {
			best = append(best, statements[i])
		}
	}
	return best
}
