package maxent

import "math"

// LogOdds turns a probability into a feature for a later model. It is finite at 0 and 1.
func LogOdds(p float64) float64 {
	const margin = 0.005
	return math.Log((p + margin) / (1 - p + margin))
}

// Rounded returns a probability in hundredths, from 0.01 to 0.99: no model is certain.
func Rounded(p float64) float64 { return max(1, min(99, math.Round(100*p))) / 100 }
