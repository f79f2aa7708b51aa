package linear_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/sparse"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

const features = 60

// planted draws examples that are positive if they have feature 0 or 1 and lack feature 2.
func planted(random *rand.Rand, n int) []linear.Example {
	examples := make([]linear.Example, n)
	for i := range examples {
		present := random.Perm(features)[:8]
		e := linear.Example{Cost: 2, Positive: (slices.Contains(present, 0) || slices.Contains(present, 1)) && !slices.Contains(present, 2)}
		for _, feature := range present {
			e.X = append(e.X, sparse.Entry{Index: int32(feature), Value: 0.35})
		}
		examples[i] = e
	}
	return examples
}

func TestTrainRecoversAPlantedRuleThroughNoise(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		examples := planted(random, 2000)
		for i := range 40 {
			examples[i].Positive = !examples[i].Positive
		}
		scales := linear.Affinities(examples, features)
		if scales[0] <= slices.Max(scales[2:]) {
			t.Errorf("seed %d: the rule's feature has no higher affinity than the rest", seed)
		}
		c, wrong := linear.Train(examples, scales), 0
		for _, e := range planted(random, 1000) {
			if c.Margin(e.X) > 0 != e.Positive {
				wrong++
			}
		}
		if wrong > 40 || min(c.Weights[0], c.Weights[1]) < 3*slices.Max(c.Weights[3:]) || c.Weights[2] != slices.Min(c.Weights) {
			t.Errorf("seed %d: %d of 1000 wrong, with weights %v", seed, wrong, c.Weights[:5])
		}
		if !slices.Equal(c.Weights, linear.Train(examples, scales).Weights) {
			t.Errorf("seed %d: a second run gave other weights", seed)
		}
	}
}

func TestMatrixAgreesWithItsClassifiers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	classifiers, columns := make([]linear.Classifier, 7), make([]linear.Column, 7)
	for i := range classifiers {
		classifiers[i] = linear.Classifier{Weights: make([]float32, features), Bias: -random.Float32()}
		for j := range i * features / len(classifiers) { // The first has no weights at all.
			classifiers[i].Weights[j] = float32(random.NormFloat64())
		}
		columns[i] = classifiers[i].Prune(0.01)
	}
	r := wire.NewReader(linear.Pack(columns, features).Append(nil))
	matrix := linear.ReadMatrix(r, features)
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	margins := make([]float32, matrix.Classes())
	for _, e := range planted(random, 200) {
		matrix.Margins(e.X, margins)
		for i, c := range classifiers {
			if want := c.Margin(e.X); !(math.Abs(float64(margins[i]-want)) < 0.04) {
				t.Fatalf("class %d: margin %v, want %v", i, margins[i], want)
			}
		}
	}
}
