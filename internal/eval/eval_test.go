package eval

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

func sampleReport() *intel.Report {
	entity := func(kind intel.EntityKind, name string, aliases ...string) intel.Entity {
		return intel.Entity{Finding: intel.Finding{ID: name}, Kind: kind, Name: name, Aliases: aliases}
	}
	technique := func(id string, at int) intel.Technique {
		evidence := []intel.Evidence{{Match: intel.Span{Start: at, End: at + 5}}}
		return intel.Technique{Finding: intel.Finding{ID: id, Evidence: evidence}, Attack: intel.AttackRef{ID: id}}
	}
	france, aside := entity(intel.Country, "France"), entity(intel.Malware, "Background")
	france.Code, aside.SetAside = "FR", "background"
	return &intel.Report{
		Document: &intel.Document{Text: strings.Repeat("word ", 10)},
		Entities: []intel.Entity{
			entity(intel.Actor, "Grey Heron", "UNC0001"), entity(intel.Malware, "ReedLoader"), entity(intel.Malware, "Silt"), entity(intel.Tool, "Rake"), france, aside,
		},
		Techniques: []intel.Technique{technique("T1059.001", 0), technique("T1685", 20)},
		Tactics:    []intel.Tactic{{Attack: intel.AttackRef{ID: "TA0002"}}, {Attack: intel.AttackRef{ID: "TA0003"}}},
		Relations: []intel.Relation{
			{Source: "Grey Heron", Type: intel.Uses, Target: "ReedLoader"}, {Source: "ReedLoader", Type: "drops", Target: "Silt"},
			{Source: "Grey Heron", Type: intel.Targets, Target: "France"}, {Source: "Silt", Type: intel.Uses, Target: "T1059.001"},
		},
		Observables: []intel.Observable{
			{Kind: intel.URL, Value: "http://reed.example/a", Indicator: true}, {Kind: intel.DomainName, Value: "silt.example", Indicator: true},
			{Kind: intel.File, Value: "bb", Indicator: true, File: &intel.FileDetails{Hashes: map[intel.HashKind]string{intel.MD5: "aa", intel.SHA256: "bb"}}},
		},
	}
}

func TestMarks(t *testing.T) {
	const threats = `"actors": [["Heron", "Grey Heron"]], "malware": [["Reed Loader"], ["Silt"]], `
	attack := catalog.Embedded().Attack()
	for _, c := range []struct{ gold, kind, want string }{
		{`"techniques": ["T1059.003", "t1562.001", "T1486"]`, "techniques", "2 right, missed [T1486], extra []"},
		{`"techniques": ["T1059.003", "T1486"]`, "sub-techniques", "0 right, missed [T1059.003], extra [T1059.001]"},
		{`"techniques": ["T1486"]`, "sub-techniques", "unlabelled"},
		{`"techniques": ["T1059", "T1486", "T1078"]`, "tactics", "1 right, missed [TA0040], extra []"},
		{`"techniques": []`, "malware", "unlabelled"},
		{`"malware": []`, "malware", "0 right, missed [], extra [ReedLoader Silt]"},
		{`"malware": [["reed loader backdoor"], ["Rake"], ["Background"]], "malware_optional": [["Silt"]]`, "malware", "2 right, missed [Background], extra []"},
		{`"malware": [["ReedLoader", "Silt"]], "malware_mentioned": [["Rake"]]`, "malware", "1 right, missed [], extra [Silt Rake]"},
		{`"tools": [["Silt"]]`, "tools", "1 right, missed [], extra [Rake]"},
		{`"actors": [["Heron", "Grey Heron"]]`, "aliases", "0 right, missed [Grey Heron is Heron], extra [Grey Heron is UNC0001]"},
		{`"actors": [["Grey Heron"]]`, "aliases", "unlabelled"},
		{`"countries": ["fr", "DE"], "sectors": ["energy"]`, "victims", "1 right, missed [DE energy], extra []"},
		{`"countries": [], "countries_optional": ["FR"]`, "victims", "0 right, missed [], extra []"},
		{threats + `"relations": [["Reed Loader", "downloads", "Silt"], ["Grey Heron", "uses", "Silt"]]`, "relations", "1 right, missed [Heron uses Silt], extra [Heron uses Reed Loader]"},
		{threats + `"relations": [["Heron", "targets", "FR"]]`, "targets", "1 right, missed [], extra []"},
		{threats + `"relations": []`, "targets", "unlabelled"},
		{threats + `"relations": [["Heron", "uses", "T1059"], ["Heron", "uses", "T1486"]]`, "technique-owners", "0 right, missed [Heron uses T1059], extra [Silt uses T1059]"},
		{threats + `"owners": [{"start": 0, "end": 10, "name": "Silt"}]`, "technique-owners", "1 right, missed [], extra []"},
		{`"indicators": ["reed[.]example", "AA"]`, "indicators", "2 right, missed [], extra [silt.example]"},
		{`"indicators": ["https://reed.example/a/"], "not_indicators": ["reed.example", "silt.example"]`, "indicators", "1 right, missed [], extra [silt.example]"},
	} {
		gold, err := labels.Read(strings.NewReader(`{"id": "a", ` + c.gold + `}`))
		if err != nil {
			t.Fatal(err)
		}
		judge, got := NewJudge(attack, Options{}), "unlabelled"
		for _, r := range judge.Summarise([]Sheet{judge.Compare(&gold[0], sampleReport())}).Reports[0].Types {
			if r.Name == c.kind {
				got = fmt.Sprintf("%d right, missed %v, extra %v", r.Right, r.Missed, r.Extra)
			}
		}
		if got != c.want {
			t.Errorf("%s of %s:\n got %s\nwant %s", c.kind, c.gold, got, c.want)
		}
	}
}

func TestPooledAndMean(t *testing.T) {
	reports := []tally.Counts{{Gold: 4, Found: 1, Right: 1}, {}, {Found: 3}, {Gold: 4}}
	if got, want := pooled(reports), (tally.Scores{Precision: 25, Recall: 12.5, F1: 100.0 / 6}); got != want {
		t.Errorf("pooled: got %v, want %v", got, want)
	}
	if got, want := mean(reports), (tally.Scores{Precision: 50, Recall: 56.25, F1: 35}); got != want {
		t.Errorf("mean: got %v, want %v", got, want)
	}
}

func TestIntervalHasTheWidthOfTheBinomial(t *testing.T) {
	reports := slices.Repeat([]tally.Counts{{Gold: 1, Found: 1, Right: 1}, {Gold: 1}}, 50)
	if e := estimate(reports, mean); math.Abs(e.Low.F1-40) > 1 || math.Abs(e.High.F1-60) > 1 {
		t.Errorf("fifty of a hundred gives %v to %v, want about 40 to 60", e.Low.F1, e.High.F1)
	}
}

func TestCurveAndBandsAddUpToTheResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		marks := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Mark {
			return Mark{Verdict: Verdict(rapid.IntRange(0, 2).Draw(t, "verdict")), Confidence: float64(rapid.IntRange(0, 20).Draw(t, "confidence")) / 20}
		})).Draw(t, "marks")
		all, points := count(marks), curve(marks)
		if all.Found > 0 && points[len(points)-1].Scores != all.Scores() {
			t.Fatalf("the curve ends at %v, not at %v", points[len(points)-1], all.Scores())
		}
		for i := 1; i < len(points); i++ {
			if points[i].Confidence >= points[i-1].Confidence || points[i].Recall < points[i-1].Recall {
				t.Fatalf("the curve turns back: %v", points)
			}
		}
		banded := tally.Counts{Gold: all.Gold}
		for _, band := range calibration(marks) {
			banded.Found, banded.Right = banded.Found+band.Found, banded.Right+band.Right
		}
		if banded != all {
			t.Fatalf("the bands hold %v, not %v", banded, all)
		}
	})
}
