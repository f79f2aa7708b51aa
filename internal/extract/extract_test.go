package extract_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

// The extractors depend on each other's results, so they are tested through the pipeline.
type pipeline struct{ *extract.Pipeline }

func newPipeline() pipeline { return pipeline{extract.New(catalog.Embedded(), extract.Options{})} }

func document(text string) *intel.Document { return plain.Read(text).Document() }

func (p pipeline) run(t *testing.T, text string) *intel.Report {
	t.Helper()
	report, err := p.Run(document(text))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestValuesInRulesAreNoSightings(t *testing.T) {
	report := newPipeline().run(t, "IOCs\n\nrule Heron {\n meta:\n  hash = \""+md5A+"\"\n strings:\n  $a = \"Mimikatz heron-sync-q7.net\"\n condition:\n  $a\n}")
	if len(report.Rules) != 1 || len(report.Entities) != 0 || len(report.Observables) != 1 || report.Observables[0].Value != md5A {
		t.Errorf("got %+v, %+v, %+v", report.Rules, report.Entities, report.Observables)
	}
}

func TestTooManyValuesAreRefused(t *testing.T) {
	_, err := newPipeline().Run(document(strings.Repeat("198.51.100.7\n", scan.MaxValues+1)))
	if err == nil || !strings.Contains(err.Error(), "limit of 200000") {
		t.Errorf("got %v", err)
	}
}
