// Package linear trains linear classifiers on sparse vectors, and packs many of
// them into one small matrix that scores them all at once.
package linear

import (
	"math"
	"math/rand/v2"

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

const (
	// tolerance is the largest error in a margin at which training stops.
	tolerance = 0.1
	maxPasses = 200
)

// Train fits a support vector machine with squared hinge loss, by dual coordinate
// descent. It acts as if each feature were multiplied by its scale, and returns
// weights for the features as they are. The same arguments give the same result.
func Train(examples []Example, scales []float32) Classifier {
	s := solver{
		Classifier: Classifier{Weights: make([]float32, len(scales))},
		examples:   examples, scales: scales, duals: make([]float32, len(examples)),
	}
	random := rand.New(rand.NewPCG(1, 2))
	active := s.everyExample()
	for range maxPasses {
		random.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		whole := len(active) == len(examples)
		var worst float32
		if active, worst = s.pass(active); worst < tolerance {
			if whole {
				break
			}
			active = s.everyExample()
		}
	}
	return s.Classifier
}

type solver struct {
	Classifier
	examples      []Example
	scales, duals []float32
}

func (s *solver) everyExample() []int32 {
	all := make([]int32, len(s.examples))
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// pass steps through the active examples. It returns the largest error that it
// met, and the examples that still matter: most lie safely beyond the margin.
func (s *solver) pass(active []int32) (remaining []int32, worst float32) {
	const safe = 0.05
	remaining = active[:0]
	for _, i := range active {
		e := &s.examples[i]
		sign, slack := float32(-1), 1/(2*e.Cost)
		if e.Positive {
			sign = 1
		}
		gradient := sign*s.Margin(e.X) - 1 + slack*s.duals[i]
		if s.duals[i] > 0 || gradient < safe {
			remaining = append(remaining, i)
		}
		if s.duals[i] == 0 && gradient >= 0 {
			continue
		}
		worst = max(worst, gradient, -gradient)
		curvature := 1 + slack // The bias is a feature that is always 1.
		for _, x := range e.X {
			scaled := x.Value * s.scales[x.Index]
			curvature += scaled * scaled
		}
		dual := max(s.duals[i]-gradient/curvature, 0)
		step := sign * (dual - s.duals[i])
		s.duals[i] = dual
		s.Bias += step
		for _, x := range e.X {
			scale := s.scales[x.Index]
			s.Weights[x.Index] += step * x.Value * scale * scale
		}
	}
	return remaining, worst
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
