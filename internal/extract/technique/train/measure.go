package train

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// A MeasureSet is labelled reports that no model is trained on.
type MeasureSet struct {
	Name    string
	Reports []Report
}

// ReadMeasureSets reads the public measure sets from the folder that [ReadPublic] takes.
func ReadMeasureSets(dir fs.FS, attack *catalog.Attack) ([]MeasureSet, error) {
	s, parents := &source{dir: dir, attack: attack}, &Scope{Domain: intel.Enterprise}
	read := func(name string, scope *Scope) MeasureSet { return MeasureSet{name, s.reports(s.records(name), scope)} }
	sets := []MeasureSet{read("annoctr-dev", parents), read("tram2-dev", s.tramScope()), read("dfir-report", parents)}
	return sets, s.err
}

// A Measurement is an extractor's result on one set, for the labels that the set judges.
type Measurement struct {
	Set    string
	Labels map[string]tally.Counts
	// Techniques counts the techniques that the model found, by their confidence.
	Techniques calibrate.Reliability
}

// Measure runs an extractor over a set. A sub-technique counts as its parent too.
func Measure(extractor *technique.Extractor, attack *catalog.Attack, set MeasureSet) (Measurement, error) {
	m := Measurement{Set: set.Name, Labels: map[string]tally.Counts{}}
	for _, report := range set.Reports {
		result, err := extractor.Extract(report.input())
		if err != nil {
			return Measurement{}, err
		}
		// A label's confidence is the model's. A name in the report's own table has none here.
		confidences := map[string]float64{}
		keep := func(id string, f intel.Finding) {
			if f.Method != technique.MethodModel {
				f.Confidence = 0
			}
			confidences[id] = max(confidences[id], f.Confidence)
		}
		for _, t := range intel.Kept(result.Techniques) {
			keep(t.Attack.ID, t.Finding)
			keep(catalog.ParentOf(t.Attack.ID), t.Finding)
		}
		for _, t := range intel.Kept(result.Tactics) {
			keep(t.Attack.ID, t.Finding)
		}
		for _, t := range attack.Techniques {
			confidence, found := confidences[t.ID]
			if wanted, known := report.has(attack, t.ID); known {
				m.count(t.ID, wanted, found)
				if confidence > 0 {
					m.Techniques.Add(confidence, wanted)
				}
			}
		}
		for _, t := range attack.Tactics {
			_, found := confidences[t.ID]
			if wanted, known := report.has(attack, t.ID); known {
				m.count(t.ID, wanted, found)
			}
		}
	}
	return m, nil
}

func (m *Measurement) count(id string, wanted, found bool) {
	if counts := m.Labels[id]; wanted || found {
		counts.Judge(found, wanted)
		m.Labels[id] = counts
	}
}

// ScoreTable returns the Markdown page that stands beside a model's card.
func ScoreTable(result Result, measurements []Measurement, attack *catalog.Attack) string {
	var b strings.Builder
	b.WriteString("# Scores of the technique model\n\nWritten by `dossier train --data`. README.md says how to read them.\n\n" +
		"## Calibration\n\nThe share of predictions that were right, and their number.\n\n| Confidence | Held-out techniques | Held-out tactics |")
	columns := []calibrate.Reliability{result.Techniques, result.Tactics}
	for _, m := range measurements {
		fmt.Fprintf(&b, " %s |", m.Set)
		columns = append(columns, m.Techniques)
	}
	b.WriteString("\n|---|" + strings.Repeat("--:|", len(columns)) + "\n")
	for band := range len(result.Techniques) {
		fmt.Fprintf(&b, "| %.1f to %.1f |", float64(band)/10, float64(band+1)/10)
		for _, column := range columns {
			fmt.Fprintf(&b, " %s (%d) |", tally.Percent(column[band].Right, column[band].Predictions), column[band].Predictions)
		}
		b.WriteString("\n")
	}
	for _, m := range measurements {
		fmt.Fprintf(&b, "\n## %s\n\n| Label | Name | Reports | Found | Precision | Recall | F1 |\n|---|---|--:|--:|--:|--:|--:|\n", m.Set)
		for _, id := range slices.Sorted(maps.Keys(m.Labels)) {
			ref, _ := attack.Ref(id)
			t := m.Labels[id]
			fmt.Fprintf(&b, "| %s | %s | %d | %d | %s |\n", id, ref.Name, t.Gold, t.Found, t.Cells())
		}
	}
	return b.String()
}
