// Package calibrate turns a model's scores into probabilities, and measures how true those are.
package calibrate

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Sample is the scores of one prediction, and whether it proved right.
type Sample struct {
	Scores []float64
	Right  bool
}

// A Curve is a logistic function of a few scores: Platt scaling, widened to several.
// It holds an intercept and then a weight for each score.
type Curve []float64

// Fit returns the most likely curve for samples that have so many scores each.
// The samples must be ones that the model was not trained on. No weight is
// negative, so a higher score never lowers the probability.
func Fit(samples []Sample, scores int) Curve {
	// The pull towards 0 keeps the weights finite when the scores part right from wrong completely.
	return Adapt(make(Curve, scores+1), 0.1, samples)
}

// Adapt is [Fit] for samples that may be few or none. Each number of the result is pulled
// towards the prior's with some strength above 0, where 1 is about that of four samples.
func Adapt(prior Curve, strength float64, samples []Sample) Curve {
	const rounds = 500
	curve := slices.Clone(prior)
	for range rounds {
		for k := range curve {
			slope, curvature := strength*(curve[k]-prior[k]), strength
			for _, s := range samples {
				x, p := 1.0, curve.Probability(s.Scores)
				if k > 0 {
					x = s.Scores[k-1]
				}
				curvature += x * x * p * (1 - p)
				if s.Right {
					p--
				}
				slope += x * p
			}
			// Newton's step can overshoot where the curve is flat.
			if curve[k] -= max(-1, min(1, slope/curvature)); k > 0 {
				curve[k] = max(curve[k], 0)
			}
		}
	}
	return curve
}

// Probability returns the chance that a prediction with these scores is right.
func (c Curve) Probability(scores []float64) float64 { return Chance(c.LogOdds(scores)) }

// Chance returns the probability that has these log odds.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// LogOdds is [Curve.Probability] as the log of the odds.
func (c Curve) LogOdds(scores []float64) float64 {
	sum := c[0]
	for i, weight := range c[1:] {
		sum += weight * scores[i]
	}
	return sum
}

// Append adds the curve to a weights file.
func (c Curve) Append(data []byte) []byte { return wire.Append(data, c) }

// Read reads what [Curve.Append] wrote. The result is of use only if r closes without error.
func Read(r *wire.Reader, scores int) Curve {
	curve := wire.Read[float64](r)
	r.Require(len(curve) == scores+1 && !slices.ContainsFunc(curve, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }))
	return curve
}
