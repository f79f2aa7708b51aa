package eval

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// A Result is the figures for a collection of reports.
type Result struct {
	// Versions names the program and the models that were measured.
	Versions map[string]string `json:"versions"`
	Types    []Type            `json:"types"`
	Reports  []Report          `json:"reports"`
	// Unscored holds the ids of the labels whose reports were missing or could not be read.
	Unscored []string `json:"unscored"`
}

// A Type is the figures for one type of finding.
type Type struct {
	Name string `json:"type"`
	// Reports is how many reports have labels for it.
	Reports int `json:"reports"`
	tally.Counts
	// Pooled scores all findings together. Mean averages the reports' own scores.
	Pooled      Estimate   `json:"pooled"`
	Mean        Estimate   `json:"mean"`
	Calibration []Band     `json:"calibration"`
	Curve       []Point    `json:"curve"`
	Baselines   []Baseline `json:"baselines,omitempty"`
}

// An Estimate is scores with their 95% intervals.
type Estimate struct {
	tally.Scores
	Low  tally.Scores `json:"low"`
	High tally.Scores `json:"high"`
}

// A Band counts the findings whose confidence is in the tenth that starts at From.
type Band struct {
	From  float64 `json:"from"`
	Found int     `json:"found"`
	Right int     `json:"right"`
}

// A Point is the pooled scores of the findings with at least some confidence.
type Point struct {
	Confidence float64 `json:"confidence"`
	tally.Scores
}

// A Report is the figures for one report.
type Report struct {
	ID    string       `json:"id"`
	Types []ReportType `json:"types"`
}

// A ReportType is the figures for one type in one report, and what went wrong.
type ReportType struct {
	Name string `json:"type"`
	tally.Counts
	tally.Scores
	Missed []string `json:"missed,omitempty"`
	Extra  []string `json:"extra,omitempty"`
}

// Summarise returns the figures for the types that the labels cover. The same sheets give the same intervals.
func (j *Judge) Summarise(sheets []Sheet) Result {
	result := Result{Types: []Type{}, Reports: make([]Report, len(sheets)), Unscored: []string{}}
	for i, sheet := range sheets {
		result.Reports[i] = Report{ID: sheet.ID, Types: []ReportType{}}
	}
	for _, t := range slices.Concat(sentenceRows(), []scoredType{{name: judgedEdges}, {name: allEdges}, {name: answers}}, j.types) {
		var all []Mark
		var counts []tally.Counts
		for _, sheet := range sheets {
			if marks, ok := sheet.marks[t.name]; ok {
				all, counts = append(all, marks...), append(counts, count(marks))
			}
		}
		if len(counts) == 0 || t.implicit && count(all).Gold == 0 {
			continue
		}
		result.Types = append(result.Types, Type{t.name, len(counts), count(all), estimate(counts, pooled), estimate(counts, mean), calibration(all), curve(all), baselines(sheets, t.name)})
		for i, sheet := range sheets {
			if marks, ok := sheet.marks[t.name]; ok {
				one := ReportType{t.name, count(marks), count(marks).Scores(), named(marks, Missed), named(marks, Extra)}
				result.Reports[i].Types = append(result.Reports[i].Types, one)
			}
		}
	}
	return result
}

func named(marks []Mark, verdict Verdict) (names []string) {
	for _, m := range marks {
		if m.Verdict == verdict {
			names = append(names, m.Name)
		}
	}
	return names
}
