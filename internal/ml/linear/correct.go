package linear

import (
	"math/rand/v2"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/sparse"
)

// A Correction asks for the margin of a vector to move. One that asks for no move holds it in place.
type Correction struct {
	X  sparse.Vector
	By float32
	// Cost is the price of falling short, and above 0.
	Cost float32
}

// Correct returns a matrix with some classes' weights moved, as little as will serve, by ridge regression.
// corrections returns none for a class that is to stay. Biases stay, so only vectors that share a feature
// with a correction change their margins.
func (m *Matrix) Correct(least float32, corrections func(class int) []Correction) *Matrix {
	features := len(m.starts) - 1
	columns := m.columns()
	for class, column := range columns {
		asked := corrections(class)
		if !slices.ContainsFunc(asked, func(c Correction) bool { return c.By != 0 }) {
			continue
		}
		weights := ridge(asked, features)
		for i, w := range weights {
			if -least < w && w < least {
				weights[i] = 0
			}
		}
		for _, w := range column.weights {
			weights[w.Index] += w.Value
		}
		columns[class] = Classifier{weights, column.bias}.Prune(least / 2)
	}
	return Pack(columns, features)
}

// columns undoes [Pack].
func (m *Matrix) columns() []Column {
	columns := make([]Column, m.Classes())
	for class := range columns {
		columns[class].bias = m.biases[class]
	}
	for feature := range len(m.starts) - 1 {
		for i := m.starts[feature]; i < m.starts[feature+1]; i++ {
			if class := m.classes[i]; m.weights[i] != 0 {
				columns[class].weights = append(columns[class].weights, sparse.Entry{Index: int32(feature), Value: float32(m.weights[i]) * m.steps[class]})
			}
		}
	}
	return columns
}

// ridge solves by dual coordinate descent.
func ridge(corrections []Correction, features int) []float32 {
	const passes = 5
	weights, duals := make([]float32, features), make([]float32, len(corrections))
	random := rand.New(rand.NewPCG(1, 2))
	for range passes {
		for _, i := range random.Perm(len(corrections)) {
			c := &corrections[i]
			slack := 1 / (2 * c.Cost)
			curvature := slack
			for _, x := range c.X {
				curvature += x.Value * x.Value
			}
			step := (c.By - c.X.Dot(weights) - slack*duals[i]) / curvature
			duals[i] += step
			for _, x := range c.X {
				weights[x.Index] += step * x.Value
			}
		}
	}
	return weights
}
