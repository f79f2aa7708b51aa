package encoder_test

import (
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/encoder"
	"github.com/dossier-cti/dossier/internal/ml/encoder/encodertest"
	weights "github.com/dossier-cti/dossier/models/encoder"
)

func TestShippedWeightsMatchPyTorch(t *testing.T) {
	model, err := encoder.Decode(weights.Weights())
	if err != nil {
		t.Fatal(err)
	}
	encodertest.Match(t, model, "testdata/reference.json", 0.1)
}
