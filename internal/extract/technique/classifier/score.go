package classifier

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/sparse"
)

// floor is the margin at or below which a sentence says nothing for a label.
const floor = -0.8

// A Score is how well one sentence fits one label.
type Score struct {
	// Label is an id of the ATT&CK that the model was trained on.
	Label string
	// Margin is above floor. From 0 the sentence alone makes the label likely.
	Margin float64
}

// Score returns, for each text, the tactics and techniques that it may describe.
// A sub-technique comes beside its parent, and never with a higher margin.
func (m *Model) Score(texts []string) [][]Score {
	var tokeniser Tokeniser
	scores := make([][]Score, len(texts))
	margins := make([]float32, max(len(m.Techniques.Labels), len(m.SubTechniques.Labels), len(m.Tactics.Labels)))
	for i, text := range texts {
		x := m.Vocabulary.Vector(tokeniser.Terms(text))
		if len(x) == 0 {
			continue
		}
		parents := m.Techniques.above(floor, x, margins)
		scores[i] = append(m.Tactics.above(floor, x, margins), parents...)
		if len(parents) == 0 {
			continue
		}
		for _, sub := range m.SubTechniques.above(0, x, margins) {
			parent, _, _ := strings.Cut(sub.Label, ".")
			if j := slices.IndexFunc(parents, func(s Score) bool { return s.Label == parent }); j >= 0 {
				scores[i] = append(scores[i], Score{sub.Label, min(parents[j].Margin, siblingMargin(sub.Margin))})
			}
		}
	}
	return scores
}

// siblingMargin puts a sub-technique's lead over its siblings on the parents' scale.
// The commonest sibling leads a little even when the sentence says nothing of it.
func siblingMargin(lead float64) float64 { return 2*lead - 0.5 }

func (h Head) above(least float32, x sparse.Vector, scratch []float32) []Score {
	var scores []Score
	margins := scratch[:len(h.Labels)]
	h.Matrix.Margins(x, margins)
	for class, margin := range margins {
		if margin > least {
			scores = append(scores, Score{h.Labels[class], float64(margin)})
		}
	}
	return scores
}
