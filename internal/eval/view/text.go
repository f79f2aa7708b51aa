// Package view shows an evaluation to a person: as tables for a terminal, and as a plot.
package view

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// Options chooses what follows the figures by type.
type Options struct {
	Calibration, ByReport, Misses bool
}

// Text writes the tables. Names from reports and labels are defanged, and cannot steer the terminal.
func Text(w io.Writer, result eval.Result, attack *catalog.Attack, options Options) error {
	parts := []string{byType(result)}
	if slices.ContainsFunc(result.Types, func(t eval.Type) bool { return t.Baselines != nil }) {
		parts = append(parts, baselines(result))
	}
	if options.Calibration {
		parts = append(parts, calibration(result))
	}
	if options.ByReport {
		parts = append(parts, byReport(result))
	}
	if options.Misses {
		parts = append(parts, misses(result, attack))
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func byType(result eval.Result) string {
	rows := [][]string{
		{"", "", "", "", "", "Pooled", "", "", "", "  Mean", "", "", ""},
		{"Type", "Reports", "Gold", "Found", "Right", "P", "R", "F1", "95%", "P", "R", "F1", "95%"},
	}
	for _, t := range result.Types {
		rows = append(rows, slices.Concat([]string{t.Name, fmt.Sprint(t.Reports)}, counts(t.Counts), estimate(t.Pooled), estimate(t.Mean)))
	}
	return table(rows, 1) + "\nPooled scores all findings together, and Mean averages the reports. 95% is the interval of F1.\n"
}

func baselines(result eval.Result) string {
	rows := [][]string{{"Type", "Baseline", "Found", "Right", "P", "R", "F1"}}
	for _, t := range result.Types {
		for _, b := range t.Baselines {
			rows = append(rows, slices.Concat([]string{t.Name, b.Name}, counts(b.Counts)[1:], scores(b.Scores)))
		}
	}
	return table(rows, 2)
}

// Comparison returns a table of the pooled scores of the shipped model and a new one, for the same types.
func Comparison(shipped, trained []eval.Type) string {
	rows := [][]string{{"", "", "Shipped", "", "", "", "    New", "", "", ""}, {"Type", "Gold", "P", "R", "F1", "95%", "P", "R", "F1", "95%"}}
	for i, t := range shipped {
		rows = append(rows, slices.Concat([]string{t.Name, fmt.Sprint(t.Gold)}, estimate(t.Pooled), estimate(trained[i].Pooled)))
	}
	return table(rows, 1)
}

func counts(c tally.Counts) []string {
	return []string{fmt.Sprint(c.Gold), fmt.Sprint(c.Found), fmt.Sprint(c.Right)}
}

func scores(s tally.Scores) []string {
	return strings.Fields(fmt.Sprintf("%.1f %.1f %.1f", s.Precision, s.Recall, s.F1))
}

func estimate(e eval.Estimate) []string {
	return append(scores(e.Scores), fmt.Sprintf("%.0f-%.0f", e.Low.F1, e.High.F1))
}

func calibration(result eval.Result) string {
	rows := [][]string{{"Type", "Confidence", "Found", "Right", "Share"}}
	for _, t := range result.Types {
		for _, b := range t.Calibration {
			share := fmt.Sprintf("%.0f%%", 100*float64(b.Right)/float64(b.Found))
			rows = append(rows, []string{t.Name, fmt.Sprintf("%.1f to %.1f", b.From, b.From+0.1), fmt.Sprint(b.Found), fmt.Sprint(b.Right), share})
		}
	}
	return table(rows, 2)
}

func byReport(result eval.Result) string {
	rows := [][]string{{"Report", "Type", "Gold", "Found", "Right", "P", "R", "F1"}}
	for _, report := range result.Reports {
		for _, t := range report.Types {
			rows = append(rows, slices.Concat([]string{inert.Safe(report.ID), t.Name}, counts(t.Counts), scores(t.Scores)))
		}
	}
	return table(rows, 2)
}

func misses(result eval.Result, attack *catalog.Attack) string {
	var b strings.Builder
	for _, report := range result.Reports {
		var rows [][]string
		add := func(kind, verdict string, names []string) {
			for _, name := range names {
				ref, _ := attack.Ref(name)
				rows = append(rows, []string{"  " + kind, verdict, inert.Safe(name + " " + ref.Name)})
			}
		}
		for _, t := range report.Types {
			add(t.Name, "missed", t.Missed)
			add(t.Name, "extra", t.Extra)
		}
		if len(rows) > 0 {
			b.WriteString(inert.Safe(report.ID) + "\n" + table(rows, 3))
		}
	}
	if b.Len() == 0 {
		return "Nothing is missed or extra.\n"
	}
	return b.String()
}
