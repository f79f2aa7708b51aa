// Package linear trains linear classifiers on sparse or dense vectors, and packs
// many of them into one small matrix that scores them all at once.
package linear

import (
	"math"

	"github.com/dossier-cti/dossier/internal/ml/sparse"
)

// An Example is a vector with its class.
type Example struct {
	X        sparse.Vector
	Positive bool
	// Cost is the price of getting it wrong, and above 0. Lower costs give smaller weights.
	Cost float32
}

// A Classifier tells one class from the rest.
type Classifier struct {
	Weights []float32
	Bias    float32
}

// Margin is above 0 for the class. Training aims at 1 or more for it, and -1 or less for the rest.
func (c Classifier) Margin(x sparse.Vector) float32 { return x.Dot(c.Weights) + c.Bias }

// Train fits a support vector machine. It acts as if each feature were multiplied by its scale,
// and returns weights for the features as they are. The same arguments give the same result.
func Train(examples []Example, scales []float32) Classifier {
	p := sparseProblem{examples, scales, make([]float32, len(scales))}
	return Classifier{p.weights, solve(p, len(examples))}
}

type sparseProblem struct {
	examples        []Example
	scales, weights []float32
}

func (p sparseProblem) read(i int32) (product float32, positive bool, cost float32) {
	e := &p.examples[i]
	return e.X.Dot(p.weights), e.Positive, e.Cost
}

func (p sparseProblem) squaredLength(i int32) (sum float32) {
	for _, x := range p.examples[i].X {
		scaled := x.Value * p.scales[x.Index]
		sum += scaled * scaled
	}
	return sum
}

func (p sparseProblem) add(i int32, step float32) {
	for _, x := range p.examples[i].X {
		scale := p.scales[x.Index]
		p.weights[x.Index] += step * x.Value * scale * scale
	}
}

// Affinities returns scales for [Train] that grow with the log of how much more
// often a feature stands in the class than overall. They let a telling word take
// a large weight from few examples, as in Wang and Manning's NBSVM.
func Affinities(examples []Example, features int) []float32 {
	const (
		base, slope = 0.5, 0.3
		// smoothing is a number of imagined examples in which the feature says nothing.
		smoothing = 10
	)
	inClass, overall := make([]float32, features), make([]float32, features)
	var positives float32
	for _, e := range examples {
		for _, x := range e.X {
			overall[x.Index]++
		}
		if e.Positive {
			positives++
			for _, x := range e.X {
				inClass[x.Index]++
			}
		}
	}
	prior := positives / float32(len(examples))
	scales := make([]float32, features)
	for i := range scales {
		scales[i] = base
		if inClass[i] > 0 {
			lift := (inClass[i]/prior + smoothing) / (overall[i] + smoothing)
			scales[i] += slope * float32(math.Log(float64(max(lift, 1))))
		}
	}
	return scales
}
