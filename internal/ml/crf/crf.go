// Package crf is a linear-chain conditional random field: it labels each item of a
// sequence by the item's features and the labels beside it.
package crf

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Model labels sequences. It is safe for concurrent use.
type Model struct {
	emissions *maxent.Model
	// transitions holds a row of scores for what follows each label, and then a row for the start.
	transitions []float32
}

// Decode returns the likeliest labels of a sequence, by Viterbi's algorithm,
// and for each item the probability of every label.
func (m *Model) Decode(sequence []maxent.Features) (best []int, marginals [][]float64) {
	l := newLattice(len(sequence), m.emissions.Classes(), m.transitions)
	for i, features := range sequence {
		m.emissions.Scores(features, l.scores[i])
	}
	return l.viterbi(), l.marginals(nil, nil, 0)
}

// step is the unit of the stored weights, which take one byte each and so lie within ±4.
const step = 1.0 / 32

// Append adds the model to a weights file.
func (m *Model) Append(data []byte) []byte {
	ids, weights := m.emissions.Weights()
	return wire.Append(wire.Append(wire.Append(data, ids), quantise(weights)), quantise(m.transitions))
}

// Read reads what [Model.Append] wrote. The result is of use only if r closes without error.
func Read(r *wire.Reader, labels int) *Model {
	ids, weights, transitions := wire.Read[uint32](r), wire.Read[int8](r), wire.Read[int8](r)
	r.Require(len(weights) == (len(ids)+1)*labels && len(transitions) == (labels+1)*labels)
	return &Model{maxent.NewModel(labels, ids, expand(weights)), expand(transitions)}
}

func quantise(weights []float32) []int8 {
	steps := make([]int8, len(weights))
	for i, w := range weights {
		steps[i] = int8(max(math.MinInt8, min(math.MaxInt8, math.Round(float64(w)/step))))
	}
	return steps
}

func expand(steps []int8) []float32 {
	weights := make([]float32, len(steps))
	for i, s := range steps {
		weights[i] = float32(s) * step
	}
	return weights
}

// compact rounds the weights as storing them would, and drops the features that hardly count.
func compact(labels int, ids []uint32, weights, transitions []float32) *Model {
	const faint = 1
	steps := quantise(weights)
	keptIDs, kept := []uint32{}, slices.Clone(steps[:labels])
	for i, id := range ids {
		if row := steps[(i+1)*labels:][:labels]; slices.Max(row) > faint || slices.Min(row) < -faint {
			keptIDs, kept = append(keptIDs, id), append(kept, row...)
		}
	}
	return &Model{maxent.NewModel(labels, keptIDs, expand(kept)), expand(quantise(transitions))}
}
