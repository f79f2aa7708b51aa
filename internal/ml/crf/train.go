package crf

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Set holds labels, from 0 to 31.
type Set uint32

// Only returns the set of one label. Sets join with "|".
func Only(label int) Set { return 1 << label }

// Has reports whether the set holds a label.
func (s Set) Has(label int) bool { return s&Only(label) != 0 }

// An Example is a sequence with the labels that each item may have: one
// where the truth is known, several where it is known in part, never none.
type Example struct {
	Items   []maxent.Features
	Allowed []Set
}

// Options tunes training.
type Options struct {
	Epochs int
	// Rate is the size of a feature's first step.
	Rate float64
	// Dropout is the share of features hidden at each step, so that no label leans on one alone.
	Dropout float64
	// Prior, if set, is a model of the same labels to start from.
	Prior *Model
}

// Train fits a model by AdaGrad, making the allowed paths likely. The same examples give the same model.
func Train(examples []Example, labels int, options Options) *Model {
	t := trainer{
		Options: options, labels: labels, random: rand.New(rand.NewPCG(1, 1)),
		weights: make([]float32, labels), transitions: make([]float32, (labels+1)*labels),
	}
	if options.Prior != nil {
		ids, weights := options.Prior.emissions.Weights()
		t.ids, t.weights, t.transitions = slices.Clone(ids), slices.Clone(weights), slices.Clone(options.Prior.transitions)
	}
	examples = t.index(examples)
	t.travelled, t.transitionsTravelled = make([]float64, len(t.ids)+1), make([]float64, len(t.transitions))
	for range options.Epochs {
		for _, i := range t.random.Perm(len(examples)) {
			t.learn(examples[i])
		}
	}
	return compact(labels, t.ids, t.weights, t.transitions)
}

type trainer struct {
	Options
	labels               int
	random               *rand.Rand
	ids                  []uint32
	weights, transitions []float32
	// These sum the squared gradients of each row of weights, and of each transition.
	travelled, transitionsTravelled []float64
}

// index returns the examples with rows of the weights in place of ids, adding the rows that it needs.
func (t *trainer) index(examples []Example) []Example {
	rows := make(map[uint32]uint32, len(t.ids))
	for i, id := range t.ids {
		rows[id] = uint32(i + 1)
	}
	indexed := make([]Example, len(examples))
	for i, e := range examples {
		indexed[i].Allowed = e.Allowed
		for _, item := range e.Items {
			features := append(make(maxent.Features, 0, len(item)+1), maxent.Feature{Value: 1})
			for _, f := range item {
				row, known := rows[f.ID]
				if !known {
					t.ids, t.weights = append(t.ids, f.ID), append(t.weights, make([]float32, t.labels)...)
					row = uint32(len(t.ids))
					rows[f.ID] = row
				}
				features = append(features, maxent.Feature{ID: row, Value: f.Value})
			}
			indexed[i].Items = append(indexed[i].Items, features)
		}
	}
	return indexed
}

func (t *trainer) row(f maxent.Feature) []float32 { return t.weights[int(f.ID)*t.labels:][:t.labels] }

// learn takes one step: towards what the allowed paths expect, away from what all paths expect.
func (t *trainer) learn(e Example) {
	const (
		// damping keeps a feature's first steps in proportion to their gradients.
		damping    = 1
		negligible = 1e-6
	)
	l, shown := newLattice(len(e.Items), t.labels, t.transitions), make([]maxent.Features, len(e.Items))
	for i, item := range e.Items {
		shown[i] = make(maxent.Features, 0, len(item))
		for _, f := range item {
			if t.random.Float64() >= t.Dropout {
				f.Value /= float32(1 - t.Dropout)
				shown[i] = append(shown[i], f)
				for label, w := range t.row(f) {
					l.scores[i][label] += float64(w * f.Value)
				}
			}
		}
	}
	moves := make([]float64, len(t.transitions))
	wanted, expected := l.marginals(e.Allowed, moves, 1), l.marginals(nil, moves, -1)
	for i, gradient := range wanted {
		size := 0.0
		for label := range gradient {
			gradient[label] -= expected[i][label]
			size += gradient[label] * gradient[label]
		}
		if size < negligible {
			continue
		}
		for _, f := range shown[i] {
			t.travelled[f.ID] += size * float64(f.Value*f.Value)
			rate, row := t.Rate*float64(f.Value)/math.Sqrt(damping+t.travelled[f.ID]), t.row(f)
			for label, g := range gradient {
				row[label] += float32(rate * g)
			}
		}
	}
	for k, g := range moves {
		if g != 0 {
			t.transitionsTravelled[k] += g * g
			t.transitions[k] += float32(t.Rate * g / math.Sqrt(damping+t.transitionsTravelled[k]))
		}
	}
}
