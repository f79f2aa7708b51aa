package main

import (
	"os"
	"testing"

	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/labels/labelstest"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/infer/corpus"
	"github.com/dossier-cti/dossier/internal/vuln/infer/score"
)

// TestCVEAccuracy holds what is read from a description alone to its floors. With -v it prints the figures of docs/accuracy.md.
func TestCVEAccuracy(t *testing.T) {
	data, reader := os.DirFS(labelstest.Folder(t)), infer.Embedded()
	records, err := corpus.Measure(data)
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := labels.ReadSet[struct {
		Description string
		Gains       []vuln.Gain
		Optional    []vuln.Gain `json:"gains_optional"`
	}](data, "cves/gains-dev")
	if err != nil {
		t.Fatal(err)
	}
	var f score.Figures
	for _, r := range records {
		f.Add(r, reader.Read(r.Description))
	}
	for _, o := range outcomes {
		f.AddGains(o.Gains, o.Optional, reader.Read(o.Description))
	}
	for _, figure := range []struct {
		name        string
		got         score.Mean
		least, most float64
	}{
		{"access", f.Access, 90.5, 100},
		{"privileges", f.Privileges, 81, 100},
		{"interaction", f.Interaction, 94, 100},
		{"score error", f.ScoreError, 0, 0.75},
		{"CWE", f.CWE, 71, 100},
		{"product", f.Product, 85, 100},
		{"versions", f.Versions, 84.5, 100},
		{"gains", f.Gains, 90, 100},
	} {
		value := figure.got.Value()
		if t.Logf("%s: %.2f", figure.name, value); !(figure.least <= value && value <= figure.most) {
			t.Errorf("%s is not from %g to %g", figure.name, figure.least, figure.most)
		}
	}
}
