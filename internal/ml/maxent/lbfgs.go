package maxent

import (
	"math"
	"slices"
)

// A step records how the weights moved, and how the gradient changed with them.
type step struct {
	moved, changed []float64
	curvature      float64
}

// minimise finds the lowest point of a strictly convex function by L-BFGS, starting from x.
func minimise(f func(x, gradient []float64) float64, x []float64, rounds int) []float64 {
	const (
		memory     = 6
		tolerance  = 1e-6
		sufficient = 1e-4
		shortest   = 1e-10
	)
	gradient, next, nextGradient := make([]float64, len(x)), make([]float64, len(x)), make([]float64, len(x))
	value := f(x, gradient)
	var history []step
	for range rounds {
		uphill := ascent(gradient, history)
		slope, nextValue := dot(uphill, gradient), value
		for length := 1.0; ; length /= 2 {
			if length < shortest || !(slope > 0) {
				return x
			}
			copy(next, x)
			addScaled(next, -length, uphill)
			if nextValue = f(next, nextGradient); nextValue <= value-sufficient*length*slope {
				break
			}
		}
		s := step{moved: slices.Clone(next), changed: slices.Clone(nextGradient)}
		addScaled(s.moved, -1, x)
		addScaled(s.changed, -1, gradient)
		if s.curvature = dot(s.moved, s.changed); value-nextValue < tolerance*value || s.curvature <= 0 {
			return next
		}
		history = append(history[max(0, len(history)+1-memory):], s)
		x, next, gradient, nextGradient, value = next, x, nextGradient, gradient, nextValue
	}
	return x
}

// ascent returns the gradient times the inverse curvature that the history suggests.
func ascent(gradient []float64, history []step) []float64 {
	direction, shares := slices.Clone(gradient), make([]float64, len(history))
	for i, s := range slices.Backward(history) {
		shares[i] = dot(s.moved, direction) / s.curvature
		addScaled(direction, -shares[i], s.changed)
	}
	scale := 1 / max(1, math.Sqrt(dot(gradient, gradient)))
	if n := len(history); n > 0 {
		scale = history[n-1].curvature / dot(history[n-1].changed, history[n-1].changed)
	}
	for i := range direction {
		direction[i] *= scale
	}
	for i, s := range history {
		addScaled(direction, shares[i]-dot(s.changed, direction)/s.curvature, s.moved)
	}
	return direction
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func addScaled(to []float64, scale float64, from []float64) {
	for i, x := range from[:len(to)] {
		to[i] += scale * x
	}
}
