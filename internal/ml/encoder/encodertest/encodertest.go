// Package encodertest holds an encoder to the outputs of PyTorch.
package encodertest

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/encoder"
)

// Match fails the test unless the model gives the texts in a file from
// training/encoder/reference.py the same tokens, and vectors whose distance
// from the file's is at most tolerance times their length.
//
// Quantising moves MiniLM's vectors by 0.05 to 0.1, while those of unrelated texts lie over 1 apart.
func Match(t testing.TB, m *encoder.Model, path string, tolerance float64) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var references []struct {
		Text   string
		Tokens []int32
		Vector []float64
	}
	if err := json.Unmarshal(data, &references); err != nil || len(references) == 0 {
		t.Fatalf("%s has no references: %v", path, err)
	}
	var texts []string
	for _, want := range references {
		texts = append(texts, want.Text)
	}
	for i, vector := range m.Vectors(texts) {
		want := references[i]
		if tokens := m.Tokens(want.Text); !slices.Equal(tokens, want.Tokens) {
			t.Errorf("%q has the tokens %v, want %v", want.Text, tokens, want.Tokens)
		} else if off := relativeError(vector, want.Vector); !(off <= tolerance) {
			t.Errorf("the vector of %q is off by %.4f of its length, want at most %g", want.Text, off, tolerance)
		}
	}
}

func relativeError(got []float32, want []float64) float64 {
	if len(got) != len(want) {
		return math.Inf(1)
	}
	var distance, length float64
	for i, w := range want {
		distance, length = math.Hypot(distance, float64(got[i])-w), math.Hypot(length, w)
	}
	return distance / length
}
