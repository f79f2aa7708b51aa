package training

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/ml/tally"
	"github.com/dossier-cti/dossier/internal/models"
)

// A Drift says how far a new model departs from the stored findings of reports that nobody has reviewed.
// A few reviews are mostly of one sort of report, and a [Check] on them cannot show what is lost on other sorts.
type Drift struct {
	Reports int
	// Counts takes the stored findings for the right ones.
	Counts tally.Counts
}

// drift returns nil if there is nothing to compare.
func (t trainer) drift(job Job, weights []byte) (*Drift, error) {
	if len(job.Unreviewed) == 0 {
		return nil, nil
	}
	judge := eval.NewJudge(job.Catalog.Attack(), eval.Options{})
	mark := t.marker(job, judge, models.Set{t.name: weights})
	var sheets []eval.Sheet
	for _, r := range job.Unreviewed {
		if !t.teaches(r) {
			continue
		}
		sheet, err := mark(r)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.ID, err)
		}
		sheets = append(sheets, sheet)
	}
	d := Drift{Reports: len(sheets)}
	for _, scored := range judge.Summarise(sheets).Types {
		if slices.Contains(t.types, scored.Name) {
			d.Counts = d.Counts.Add(scored.Counts)
		}
	}
	if d.Counts == (tally.Counts{}) {
		return nil, nil
	}
	return &d, nil
}
