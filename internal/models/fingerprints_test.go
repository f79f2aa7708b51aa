package models

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestEveryModelHasAFingerprint(t *testing.T) {
	own := Set{Order: []byte("trained")}
	want := map[Name]string{}
	files, _ := filepath.Glob("../../models/*/weights.bin")
	for _, file := range files {
		weights, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		want[Name(filepath.Base(filepath.Dir(file)))] = digest(weights)[:12]
	}
	want[Order] = digest(own[Order])[:12]
	if got := own.Fingerprints(); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
