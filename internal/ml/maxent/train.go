package maxent

import (
	"cmp"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/neural"
)

// An Example is an item with its right class, from 0.
type Example struct {
	Features Features
	Class    int
	// Weight is how many examples it counts as. Zero stands for 1.
	Weight float64
	// Group names its document. [CrossValidate] keeps a group's examples together.
	Group string
}

// Options tunes training. The zero value is a fair start.
type Options struct {
	// L2 is the penalty on the squared weights, against the loss summed over the examples. Zero stands for 1.
	L2 float64
	// MinCount drops the features that occur less often.
	MinCount int
	// Rounds bounds the optimiser's steps. Zero stands for 100.
	Rounds int
	// Prior, if set, is a model of the same classes that the weights are drawn towards,
	// instead of towards zero. With it, a few examples adjust a model and do not replace it.
	Prior *Model
}

// Train returns the most likely model of so many classes. With no examples that is the prior, or even odds.
func Train(examples []Example, classes int, options Options) *Model {
	model := startingModel(examples, classes, options)
	p := problem{classes: classes, l2: cmp.Or(options.L2, 1), examples: slices.Clone(examples)}
	for i, e := range examples {
		rows := append(make(Features, 0, len(e.Features)+1), Feature{0, 1})
		for _, f := range e.Features {
			if row := model.row(f.ID); row > 0 {
				rows = append(rows, Feature{uint32(row), f.Value})
			}
		}
		p.examples[i].Features = rows
	}
	for _, w := range model.weights {
		p.centre = append(p.centre, float64(w))
	}
	for i, w := range minimise(p.loss, slices.Clone(p.centre), cmp.Or(options.Rounds, 100)) {
		model.weights[i] = float32(w)
	}
	return model
}

// startingModel has the prior's weights, and zeros for the examples' other features.
func startingModel(examples []Example, classes int, options Options) *Model {
	prior := cmp.Or(options.Prior, NewModel(classes, nil, make([]float32, classes)))
	ids, counts := slices.Clone(prior.ids), map[uint32]int{}
	for _, e := range examples {
		for _, f := range e.Features {
			if counts[f.ID]++; counts[f.ID] == max(options.MinCount, 1) && prior.row(f.ID) == 0 {
				ids = append(ids, f.ID)
			}
		}
	}
	weights := make([]float32, (len(ids)+1)*classes)
	copy(weights, prior.weights)
	return NewModel(classes, ids, weights)
}

// A problem holds examples whose features' ids are rows of the weights.
type problem struct {
	examples []Example
	classes  int
	l2       float64
	centre   []float64
}

// loss returns the penalised negative log-likelihood, and writes its gradient.
func (p problem) loss(weights, gradient []float64) float64 {
	loss := 0.0
	for i, w := range weights {
		gradient[i] = p.l2 * (w - p.centre[i])
		loss += gradient[i] * (w - p.centre[i]) / 2
	}
	scores := make([]float64, p.classes)
	for _, e := range p.examples {
		clear(scores)
		for _, f := range e.Features {
			addScaled(scores, float64(f.Value), weights[int(f.ID)*p.classes:])
		}
		neural.Softmax(scores)
		weight := cmp.Or(e.Weight, 1)
		loss -= weight * math.Log(max(scores[e.Class], math.SmallestNonzeroFloat64))
		scores[e.Class]--
		for _, f := range e.Features {
			addScaled(gradient[int(f.ID)*p.classes:][:p.classes], weight*float64(f.Value), scores)
		}
	}
	return loss
}

// CrossValidate returns each example's probabilities under a model that saw none of its
// group. An example with no group is one by itself. It trains once for each fold.
func CrossValidate(examples []Example, classes, folds int, options Options) [][]float64 {
	foldOf, byGroup, groups := make([]int, len(examples)), map[string]int{}, 0
	for i, e := range examples {
		if _, seen := byGroup[e.Group]; !seen || e.Group == "" {
			byGroup[e.Group] = groups % folds
			groups++
		}
		foldOf[i] = byGroup[e.Group]
	}
	probabilities := make([][]float64, len(examples))
	for fold := range min(folds, groups) {
		var others []Example
		for i, e := range examples {
			if foldOf[i] != fold {
				others = append(others, e)
			}
		}
		model := Train(others, classes, options)
		for i, e := range examples {
			if foldOf[i] == fold {
				probabilities[i] = model.Probabilities(e.Features)
			}
		}
	}
	return probabilities
}
