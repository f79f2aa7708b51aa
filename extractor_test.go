package dossier_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

func fixtures(tb testing.TB) []string {
	tb.Helper()
	paths, err := filepath.Glob("cmd/dossier/testdata/reports/*")
	if err != nil || len(paths) == 0 {
		tb.Fatal("no fixtures", err)
	}
	var texts []string
	for _, path := range append(paths, "examples/report.md") {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	return texts
}

func findings(r *intel.Report) []intel.Finding {
	var all []intel.Finding
	for _, list := range []any{r.Observables, r.Rules, r.Entities, r.Tactics, r.Techniques, r.Relations} {
		for i, v := 0, reflect.ValueOf(list); i < v.Len(); i++ {
			finding, _ := reflect.TypeAssert[intel.Finding](v.Index(i).FieldByName("Finding"))
			all = append(all, finding)
		}
	}
	return all
}

// checkPromises holds a report to what package intel says of every report.
func checkPromises(t *testing.T, r *intel.Report) {
	t.Helper()
	kept := map[string]bool{}
	for _, f := range findings(r) {
		if _, repeated := kept[f.ID]; repeated || f.Method == "" || f.Confidence <= 0 || f.Confidence > 1 || len(f.Evidence) == 0 || len(f.Evidence) > intel.MaxEvidence {
			t.Errorf("malformed or repeated finding: %+v", f)
		}
		kept[f.ID] = f.Kept()
		for _, e := range f.Evidence {
			if e.Quote != r.Document.Slice(e.Span) || !e.Contains(e.Match) || e.Match.Len() == 0 {
				t.Errorf("%s: evidence does not equal the text: %+v", f.ID, e)
			}
		}
	}
	for _, relation := range r.Relations {
		if relation.Kept() && (!kept[relation.Source] || !kept[relation.Target]) {
			t.Errorf("relation to what was not kept: %+v", relation)
		}
	}
	for _, o := range r.Observables {
		if o.Indicator && (o.Role != intel.RoleAttacker || !o.Kept()) || o.Value == "" {
			t.Errorf("malformed observable: %+v", o)
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			f.Add(paragraph)
		}
	}
	extractor := dossier.New(dossier.Options{})
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "%PDF") {
			t.Skip("the PDF reader has its own targets")
		}
		report, err := extractor.Read(t.Context(), "-", strings.NewReader(text))
		if err != nil {
			t.Skip("not a report")
		}
		checkPromises(t, report)
		var shown strings.Builder
		if err := summary.Write(&shown, report, summary.Options{}); err != nil {
			t.Fatal(err)
		}
		if strings.ContainsFunc(shown.String(), func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) }) {
			t.Errorf("the summary holds a control character: %q", shown.String())
		}
		if err := stix.Write(io.Discard, report); err != nil {
			t.Fatal(err)
		}
	})
}

func TestReportSurvivesJSON(t *testing.T) {
	extractor := dossier.New(dossier.Options{Time: time.Unix(1800000000, 0)})
	for _, text := range fixtures(t) {
		report, err := extractor.Read(t.Context(), "-", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		encoded, err := json.Marshal(report)
		var decoded intel.Report
		if err != nil || json.Unmarshal(encoded, &decoded) != nil {
			t.Fatal("no round trip", err)
		}
		var before, after bytes.Buffer
		if stix.Write(&before, report) != nil || stix.Write(&after, &decoded) != nil || before.String() != after.String() {
			t.Errorf("the stored report exports differently: %.60q", text)
		}
	}
}

func BenchmarkExtract(b *testing.B) {
	text := fixtures(b)[0]
	for name, options := range map[string]dossier.Options{"all": {}, "indicators": {OnlyIndicators: true}} {
		b.Run(name, func(b *testing.B) {
			extractor := dossier.New(options)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := extractor.Read(b.Context(), "report.txt", strings.NewReader(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestABundleKeepsItsMarking(t *testing.T) {
	const red = "marking-definition--5e57c739-391a-4eb3-b6be-7d15ca92d5ed"
	bundle := `{"type": "bundle", "id": "bundle--0b5f1c52-1f6e-4d0b-9a51-3c1d2e4f5a60", "objects": [{"type": "domain-name", "spec_version": "2.1",
		"id": "domain-name--6c2d9e71-4a3b-4c5d-8e6f-7a8b9c0d1e2f", "value": "heron-sync.example", "object_marking_refs": ["` + red + `"]}]}`
	report, err := sharedExtractor().Read(t.Context(), "bundle.json", strings.NewReader(bundle))
	check(t, err)
	equal(t, "its marking", report.Document.TLP, intel.TLPRed)
}
