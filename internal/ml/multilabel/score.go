package multilabel

import (
	"fmt"
	"io"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// CrossValidate returns each example's chances under a model that did not see it.
func CrossValidate(examples []Example, labels, folds int, options maxent.Options) [][]float64 {
	chances := make([][]float64, len(examples))
	for fold := range folds {
		var others []Example
		for i, e := range examples {
			if i%folds != fold {
				others = append(others, e)
			}
		}
		m := Train(others, labels, options)
		for i := fold; i < len(examples); i += folds {
			chances[i] = m.Chances(examples[i].Features)
		}
	}
	return chances
}

// Tallies scores the labels that choose picks from each example's chances, each label alone and all together.
func Tallies(examples []Example, chances [][]float64, choose func([]float64) []int) (each []tally.Counts, pooled tally.Counts) {
	each = make([]tally.Counts, len(chances[0]))
	for i, e := range examples {
		for _, label := range choose(chances[i]) {
			if right := slices.Contains(e.Labels, label); right || !slices.Contains(e.Doubtful, label) {
				each[label].Find(right)
			}
		}
		for _, label := range e.Labels {
			each[label].Gold++
		}
	}
	for _, t := range each {
		pooled = pooled.Add(t)
	}
	return each, pooled
}

// WriteTable writes each label's tally as a row of a Markdown table.
func WriteTable[Name ~string](w io.Writer, heading string, names []Name, each []tally.Counts) {
	fmt.Fprintf(w, "| %s | Examples | Given | Right | F1 |\n|---|---|---|---|---|\n", heading)
	for label, t := range each {
		fmt.Fprintf(w, "| %s | %d | %d | %d | %.1f |\n", names[label], t.Gold, t.Found, t.Right, t.Scores().F1)
	}
}
