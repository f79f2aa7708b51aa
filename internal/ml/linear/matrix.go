package linear

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/sparse"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Matrix holds the classifiers of up to 65,536 classes. Weights are rounded to
// a byte and filed by feature, so scoring touches only a vector's own features.
type Matrix struct {
	// starts holds where each feature's entries begin in classes and weights, and then their end.
	starts  []uint32
	classes []uint16
	weights []int8
	// steps holds what a stored 1 is worth in each class.
	steps, biases []float32
}

// A Column is one classifier, reduced for a [Matrix].
type Column struct {
	weights sparse.Vector
	bias    float32
}

// Prune drops the weights that are smaller than least.
func (c Classifier) Prune(least float32) Column {
	column := Column{bias: c.Bias}
	for i, w := range c.Weights {
		if w >= least || w <= -least {
			column.weights = append(column.weights, sparse.Entry{Index: int32(i), Value: w})
		}
	}
	return column
}

// Pack returns the matrix of the columns, which are numbered in their order.
func Pack(columns []Column, features int) *Matrix {
	m := &Matrix{starts: make([]uint32, features+1)}
	for _, column := range columns {
		var largest float32
		for _, w := range column.weights {
			m.starts[w.Index+1]++
			largest = max(largest, w.Value, -w.Value)
		}
		m.steps, m.biases = append(m.steps, largest/math.MaxInt8), append(m.biases, column.bias)
	}
	for i := range features {
		m.starts[i+1] += m.starts[i]
	}
	m.classes, m.weights = make([]uint16, m.starts[features]), make([]int8, m.starts[features])
	next := slices.Clone(m.starts)
	for class, column := range columns {
		for _, w := range column.weights {
			at := next[w.Index]
			m.classes[at], m.weights[at] = uint16(class), int8(math.Round(float64(w.Value/m.steps[class])))
			next[w.Index]++
		}
	}
	return m
}

// Classes returns the number of classifiers.
func (m *Matrix) Classes() int { return len(m.biases) }

// Margins writes each class's margin for x into margins, which has one place a class.
func (m *Matrix) Margins(x sparse.Vector, margins []float32) {
	clear(margins)
	for _, e := range x {
		from, to := m.starts[e.Index], m.starts[e.Index+1]
		weights := m.weights[from:to]
		for i, class := range m.classes[from:to] {
			margins[class] += e.Value * float32(weights[i])
		}
	}
	for class, sum := range margins {
		margins[class] = sum*m.steps[class] + m.biases[class]
	}
}

// Append adds the matrix to a weights file.
func (m *Matrix) Append(data []byte) []byte {
	data = wire.Append(data, m.starts)
	data = wire.Append(data, m.classes)
	data = wire.Append(data, m.weights)
	data = wire.Append(data, m.steps)
	return wire.Append(data, m.biases)
}

// ReadMatrix reads what [Matrix.Append] wrote, for vectors of so many features.
// The result is of use only if r closes without error.
func ReadMatrix(r *wire.Reader, features int) *Matrix {
	m := &Matrix{
		starts: wire.Read[uint32](r), classes: wire.Read[uint16](r), weights: wire.Read[int8](r),
		steps: wire.Read[float32](r), biases: wire.Read[float32](r),
	}
	r.Require(len(m.starts) == features+1 && slices.IsSorted(m.starts) && int(m.starts[features]) == len(m.classes))
	r.Require(len(m.weights) == len(m.classes) && len(m.steps) == len(m.biases))
	r.Require(len(m.classes) == 0 || int(slices.Max(m.classes)) < len(m.biases))
	r.Require(finite(m.steps) && finite(m.biases))
	return m
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) })
}
