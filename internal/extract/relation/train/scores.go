package train

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// The tables' titles.
const (
	victimTable   = "Victims and origins"
	relationTable = "Relations"
	coarseTable   = "Relations among the actors and malware that a report is about, with drops and downloads as one"
	firmnessTable = "Firmness"
	hedgedTable   = "Firmness, as hedged or not"
	ownerTable    = "Owners"
	leadTable     = "Owners, if all went to the weightiest threat"
)

// Scores holds tallies by table and label, and how true the confidences were.
type Scores struct {
	Tables      map[string]map[string]*tally.Counts
	Reliability map[string]*calibrate.Reliability
}

func (s *Scores) row(table, label string) *tally.Counts {
	if s.Tables[table] == nil {
		s.Tables[table] = map[string]*tally.Counts{}
	}
	if s.Tables[table][label] == nil {
		s.Tables[table][label] = &tally.Counts{}
	}
	return s.Tables[table][label]
}

func (s *Scores) calibration(table string) *calibrate.Reliability {
	if s.Reliability[table] == nil {
		s.Reliability[table] = &calibrate.Reliability{}
	}
	return s.Reliability[table]
}

// Markdown returns the tables, each under a heading of the second level.
func (s *Scores) Markdown() string {
	var b strings.Builder
	line := func(label string, t tally.Counts) {
		fmt.Fprintf(&b, "| %s | %d | %s |\n", label, t.Gold, t.Cells())
	}
	for _, title := range []string{victimTable, relationTable, coarseTable, firmnessTable, hedgedTable, ownerTable, leadTable} {
		rows, all := s.Tables[title], tally.Counts{}
		if rows == nil {
			continue
		}
		fmt.Fprintf(&b, "\n## %s\n\n| Label | Labelled | Precision | Recall | F1 |\n|---|--:|--:|--:|--:|\n", title)
		for _, label := range slices.Sorted(maps.Keys(rows)) {
			t := *rows[label]
			line(label, t)
			all = all.Add(t)
		}
		if len(rows) > 1 {
			line("all", all)
		}
	}
	b.WriteString("\n## Confidence\n\nThe percentage that were right, and of how many.\n\n| From | Victims and origins | Relations | Owners |\n|--:|--:|--:|--:|\n")
	for i := range len(calibrate.Reliability{}) {
		fmt.Fprintf(&b, "| 0.%d |", i)
		for _, title := range []string{victimTable, relationTable, ownerTable} {
			band := s.calibration(title)[i]
			fmt.Fprintf(&b, " %s (%d) |", tally.Percent(band.Right, band.Predictions), band.Predictions)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
