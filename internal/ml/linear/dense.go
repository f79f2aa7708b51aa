package linear

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A DenseExample is an [Example] whose vector has a value for every feature.
type DenseExample struct {
	X        []float32
	Positive bool
	Cost     float32
}

// TrainDense is [Train] for vectors of so many features, all on one scale.
func TrainDense(examples []DenseExample, features int) Classifier {
	p := denseProblem{examples, make([]float32, features)}
	return Classifier{p.weights, solve(p, len(examples))}
}

type denseProblem struct {
	examples []DenseExample
	weights  []float32
}

func (p denseProblem) read(i int32) (product float32, positive bool, cost float32) {
	e := &p.examples[i]
	return Dot(e.X, p.weights), e.Positive, e.Cost
}

func (p denseProblem) squaredLength(i int32) float32 { return Dot(p.examples[i].X, p.examples[i].X) }

func (p denseProblem) add(i int32, step float32) {
	x := p.examples[i].X
	weights := p.weights[:len(x)]
	for j, value := range x {
		weights[j] += step * value
	}
}

// Dot returns the inner product of two vectors of one length.
func Dot(a, b []float32) float32 {
	// Separate sums let the processor overlap the additions.
	var s0, s1, s2, s3 float32
	for len(a) >= 8 && len(b) >= 8 {
		s0 += a[0]*b[0] + a[4]*b[4]
		s1 += a[1]*b[1] + a[5]*b[5]
		s2 += a[2]*b[2] + a[6]*b[6]
		s3 += a[3]*b[3] + a[7]*b[7]
		a, b = a[8:], b[8:]
	}
	for i, value := range a {
		s0 += value * b[i]
	}
	return s0 + s1 + s2 + s3
}

// A DenseMatrix holds classifiers of dense vectors, with their weights rounded to a byte.
type DenseMatrix struct {
	// weights holds the classes' rows of whole numbers, one after another.
	weights []float32
	// steps holds what a stored 1 is worth in each class.
	steps, biases []float32
}

// PackDense returns the matrix of the classifiers, which are numbered in their order and have as many weights each.
func PackDense(classifiers []Classifier) *DenseMatrix {
	m := &DenseMatrix{}
	for _, c := range classifiers {
		step := max(slices.Max(c.Weights), -slices.Min(c.Weights), 1e-9) / math.MaxInt8
		for _, w := range c.Weights {
			m.weights = append(m.weights, float32(math.Round(float64(w/step))))
		}
		m.steps, m.biases = append(m.steps, step), append(m.biases, c.Bias)
	}
	return m
}

// Margin returns one class's margin for x.
func (m *DenseMatrix) Margin(class int, x []float32) float32 {
	return Dot(x, m.weights[class*len(x):][:len(x)])*m.steps[class] + m.biases[class]
}

// Append adds the matrix to a weights file.
func (m *DenseMatrix) Append(data []byte) []byte {
	return wire.Append(wire.Append(wire.Append(data, convert[int8](m.weights)), m.steps), m.biases)
}

// ReadDenseMatrix reads what [DenseMatrix.Append] wrote, for so many classes and features.
// The result is of use only if r closes without error.
func ReadDenseMatrix(r *wire.Reader, classes, features int) *DenseMatrix {
	m := &DenseMatrix{weights: convert[float32](wire.Read[int8](r)), steps: wire.Read[float32](r), biases: wire.Read[float32](r)}
	r.Require(len(m.weights) == classes*features && len(m.steps) == classes && len(m.biases) == classes)
	r.Require(finite(m.steps) && finite(m.biases))
	return m
}

func convert[To, From int8 | float32](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = To(value)
	}
	return converted
}
