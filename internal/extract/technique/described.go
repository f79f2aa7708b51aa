package technique

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
)

const (
	// LeastConfidence is where a technique is reported. F1 on the measure sets peaks here, and is flat around it.
	LeastConfidence = 0.44
	// leastTacticConfidence is higher, as the techniques bring most tactics with them.
	leastTacticConfidence = 0.6
	// quotedMargin is what a sentence needs to be quoted after the best one.
	quotedMargin = -0.25
)

// addDescribed enters the candidates that are likely enough. It returns the confidence of every tactic, however low.
func (l *ledger) addDescribed(found []Candidate, model *classifier.Model) map[string]float64 {
	tactics := map[string]float64{}
	// Going backwards puts sub-techniques before their parent.
	for _, c := range slices.Backward(found) {
		confidence, least := c.confidence(model.TechniqueScale), LeastConfidence
		if isTactic(c.ID) {
			confidence, least = c.confidence(model.TacticScale), leastTacticConfidence
			if c.SetAside == "" {
				tactics[c.ID] = confidence
			}
		}
		if confidence < least || l.refined(c.ID, c.SetAside) {
			continue
		}
		for _, h := range c.quotable() {
			// The model is never surer than the report's own word, which is quoted first.
			l.add(c.ID, claim{match: h.Span, confidence: min(confidence, namedConfidence), method: MethodModel, setAside: c.SetAside})
		}
	}
	return tactics
}

// quotable returns the hits to quote, the most convincing first: a whole
// sentence that is enough by itself comes before any heading or label.
func (c Candidate) quotable() []hit {
	n := 1
	for n < len(c.hits) && c.hits[n].margin >= quotedMargin {
		n++
	}
	hits := slices.Clone(c.hits[:n])
	conviction := func(h hit) float64 {
		if h.terse {
			return min(h.margin, 0)
		}
		return h.margin
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(conviction(b), conviction(a)) })
	return hits
}
