package linear

import "math/rand/v2"

const (
	// tolerance is the largest error in a margin at which training stops.
	tolerance = 0.1
	maxPasses = 200
)

// A problem is numbered examples, and the weights that are being fitted to them.
type problem interface {
	// read returns an example's product with the weights, its class and its cost.
	read(i int32) (product float32, positive bool, cost float32)
	squaredLength(i int32) float32
	// add adds a multiple of an example to the weights.
	add(i int32, step float32)
}

// solve minimises squared hinge loss by dual coordinate descent, and returns the bias.
func solve(p problem, examples int) float32 {
	s := solver{problem: p, duals: make([]float32, examples)}
	random := rand.New(rand.NewPCG(1, 2))
	active := s.everyExample()
	for range maxPasses {
		random.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		whole := len(active) == examples
		var worst float32
		if active, worst = s.pass(active); worst < tolerance {
			if whole {
				break
			}
			active = s.everyExample()
		}
	}
	return s.bias
}

type solver struct {
	problem
	bias  float32
	duals []float32
}

func (s *solver) everyExample() []int32 {
	all := make([]int32, len(s.duals))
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
		product, positive, cost := s.read(i)
		sign, slack := float32(-1), 1/(2*cost)
		if positive {
			sign = 1
		}
		gradient := sign*(product+s.bias) - 1 + slack*s.duals[i]
		if s.duals[i] > 0 || gradient < safe {
			remaining = append(remaining, i)
		}
		if s.duals[i] == 0 && gradient >= 0 {
			continue
		}
		worst = max(worst, gradient, -gradient)
		curvature := 1 + slack + s.squaredLength(i) // The bias is a feature that is always 1.
		dual := max(s.duals[i]-gradient/curvature, 0)
		step := sign * (dual - s.duals[i])
		s.duals[i] = dual
		s.bias += step
		s.add(i, step)
	}
	return remaining, worst
}
