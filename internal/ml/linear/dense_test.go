package linear_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

func densify(examples []linear.Example) []linear.DenseExample {
	dense := make([]linear.DenseExample, len(examples))
	for i, e := range examples {
		dense[i] = linear.DenseExample{X: make([]float32, features), Positive: e.Positive, Cost: e.Cost}
		for _, entry := range e.X {
			dense[i].X[entry.Index] = entry.Value
		}
	}
	return dense
}

func TestAPackedDenseClassifierAgreesWithTheSparseOne(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		examples, fresh := planted(random, 500), planted(random, 100)
		want := linear.Train(examples, slices.Repeat([]float32{1}, features))
		silent := linear.Classifier{Weights: make([]float32, features), Bias: -1}
		r := wire.NewReader(linear.PackDense([]linear.Classifier{silent, linear.TrainDense(densify(examples), features)}).Append(nil))
		matrix := linear.ReadDenseMatrix(r, 2, features)
		if err := r.Close(); err != nil {
			t.Fatal(err)
		}
		for i, e := range densify(fresh) {
			if got := matrix.Margin(1, e.X); !(math.Abs(float64(got-want.Margin(fresh[i].X))) < 0.1) || matrix.Margin(0, e.X) != -1 {
				t.Fatalf("seed %d: margins %v and %v, want -1 and %v", seed, matrix.Margin(0, e.X), got, want.Margin(fresh[i].X))
			}
		}
	}
}

func TestADenseMatrixOfAnotherShapeIsRefused(t *testing.T) {
	r := wire.NewReader(linear.PackDense([]linear.Classifier{{Weights: []float32{1, 2}}}).Append(nil))
	if linear.ReadDenseMatrix(r, 1, 3); r.Close() == nil {
		t.Error("two features passed for three")
	}
}
