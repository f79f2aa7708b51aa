package encoder_test

import (
	"os"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/encoder"
	"github.com/dossier-cti/dossier/internal/ml/encoder/encodertest"
)

// training/encoder/fixture.py makes both files.
func TestMatchesPyTorch(t *testing.T) {
	data, err := os.ReadFile("testdata/tiny.bin")
	if err != nil {
		t.Fatal(err)
	}
	m, err := encoder.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	encodertest.Match(t, m, "testdata/tiny.json", 0.015)
}
