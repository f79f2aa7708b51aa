package classifier

import "math"

// SupportSize is how many of a report's sentences bear on a label's confidence.
const SupportSize = 3

// Support returns what a model's curves take, given a report's margins for one label in falling order.
func Support(margins []float64) []float64 {
	// The log makes a gain count for most just above the floor. A clear sentence gains little by being clearer.
	const softness = 0.5
	support := make([]float64, SupportSize)
	for i, margin := range margins[:min(len(margins), SupportSize)] {
		support[i] = math.Log1p((margin - floor) / softness)
	}
	return support
}
