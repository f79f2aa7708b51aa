// Package maxent is multinomial logistic regression over named, real-valued features.
// Training is deterministic: the same examples in the same order give the same bytes.
package maxent

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/neural"
	"github.com/dossier-cti/dossier/internal/ml/sparse"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Model has a weight for each feature and class. It is safe for concurrent use.
type Model struct {
	classes int
	ids     []uint32
	index   sparse.Index
	// weights holds a row for each id, after the row of intercepts.
	weights []float32
}

// NewModel returns a model of weights that were fitted elsewhere: a row of
// intercepts, one for each class, and then a row for each id.
func NewModel(classes int, ids []uint32, weights []float32) *Model {
	return &Model{classes, ids, sparse.NewIndex(ids), weights}
}

// row returns a feature's row of weights, or 0 if training did not see it.
func (m *Model) row(id uint32) int { return m.index.Place(id) + 1 }

// Classes returns the number of classes.
func (m *Model) Classes() int { return m.classes }

// Weights returns the arguments of [NewModel], which the caller must not change.
func (m *Model) Weights() (ids []uint32, weights []float32) { return m.ids, m.weights }

// Weight returns a feature's weight for a class, which is 0 if training did not see it.
func (m *Model) Weight(id uint32, class int) float32 {
	if row := m.row(id); row > 0 {
		return m.weights[row*m.classes+class]
	}
	return 0
}

// Scores writes each class's log-odds, up to a constant. Features that training did not see count for nothing.
func (m *Model) Scores(features Features, scores []float64) {
	scores = scores[:m.classes]
	for c := range scores {
		scores[c] = float64(m.weights[c])
	}
	for _, f := range features {
		if row := m.row(f.ID); row > 0 {
			for c, w := range m.weights[row*m.classes:][:m.classes] {
				scores[c] += float64(w * f.Value)
			}
		}
	}
}

// Probabilities returns the chance of each class.
func (m *Model) Probabilities(features Features) []float64 {
	scores := make([]float64, m.classes)
	m.Scores(features, scores)
	neural.Softmax(scores)
	return scores
}

// Probability returns the chance of class 1, which is "yes" in a model of two classes.
func (m *Model) Probability(features Features) float64 { return m.Probabilities(features)[1] }

// Best returns the index of the highest of some probabilities or scores.
func Best(values []float64) int { return slices.Index(values, slices.Max(values)) }

// Append adds the model to a weights file.
func (m *Model) Append(data []byte) []byte { return wire.Append(wire.Append(data, m.ids), m.weights) }

// Read reads what [Model.Append] wrote. The result is of use only if r closes without error.
func Read(r *wire.Reader, classes int) *Model {
	// No training gives a weight near this bound, which keeps every sum finite and refuses NaN.
	const maxWeight = 1e4
	ids, weights := wire.Read[uint32](r), wire.Read[float32](r)
	r.Require(len(weights) == (len(ids)+1)*classes && !slices.ContainsFunc(weights, func(w float32) bool { return !(-maxWeight < w && w < maxWeight) }))
	return NewModel(classes, ids, weights)
}
