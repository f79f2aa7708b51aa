package training

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/tally"
	"github.com/dossier-cti/dossier/internal/models"
)

const (
	folds = 4
	// tolerance is how many points of F1 a model may lose and still be kept. So little is mostly chance.
	tolerance = 1
)

// A Check scores the embedded model and a new one on reports that the new one was trained without.
type Check struct {
	// Reports counts questions, for the ranker of answers.
	Reports int
	// Weak says that the labels were matched by rule, so that precision looks lower than it is.
	Weak bool
	// Shipped and New hold the same types.
	Shipped, New []eval.Type
}

// Worse reports whether the new model is clearly the worse, over all its types together.
func (c *Check) Worse() bool {
	f1 := func(types []eval.Type) float64 {
		var sum tally.Counts
		for _, t := range types {
			sum = sum.Add(t.Counts)
		}
		return sum.Scores().F1
	}
	return c != nil && f1(c.New) < f1(c.Shipped)-tolerance
}

// check holds out each quarter of the reports in turn, or only one where training afresh would make that slow.
// It returns nil if there is nothing to hold out.
func (t trainer) check(job Job, reports []labels.Report) (*Check, error) {
	// Labels that were matched by rule measure only where there are no others.
	weak := t.takesWeak && !slices.ContainsFunc(reports, func(r labels.Report) bool { return !r.Weak })
	judge := eval.NewJudge(job.Catalog.Attack(), eval.Options{})
	var shipped, trained []eval.Sheet
	parts := slices.DeleteFunc(divide(reports, weak), func(p part) bool { return !t.canFit(job, p.rest) })
	if job.Public != nil {
		parts = parts[:min(len(parts), 1)]
	}
	for i, part := range parts {
		job.Progress(fmt.Sprintf("%s: comparing with the shipped model, round %d of %d", t.name, i+1, len(parts)))
		weights, _, err := t.fit(job, part.rest, nil)
		if err != nil {
			return nil, err
		}
		for sheets, set := range map[*[]eval.Sheet]models.Set{&shipped: nil, &trained: {t.name: weights}} {
			mark := t.marker(job, judge, set)
			for _, r := range part.held {
				sheet, err := mark(r)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", r.ID, err)
				}
				*sheets = append(*sheets, sheet)
			}
		}
	}
	c := &Check{Reports: len(shipped), Weak: weak}
	after := judge.Summarise(trained).Types
	for _, before := range judge.Summarise(shipped).Types {
		if i := slices.IndexFunc(after, func(a eval.Type) bool { return a.Name == before.Name }); i >= 0 && slices.Contains(t.types, before.Name) {
			c.Shipped, c.New = append(c.Shipped, before), append(c.New, after[i])
		}
	}
	if len(c.New) == 0 {
		return nil, nil
	}
	return c, nil
}

// marker returns a function that scores some models on one report.
func (t trainer) marker(job Job, judge *eval.Judge, set models.Set) func(labels.Report) (eval.Sheet, error) {
	if t.name == models.Links {
		return edgeMarker(set)
	}
	pipeline := extract.New(job.Catalog, extract.Options{Models: set})
	return func(r labels.Report) (eval.Sheet, error) {
		doc, gold := r.Document(job.Catalog)
		found, err := pipeline.Run(doc)
		if err != nil {
			return eval.Sheet{}, err
		}
		return judge.Compare(&gold, found), nil
	}
}

// A part is the reports to score, and those to train on meanwhile.
type part struct{ held, rest []labels.Report }

// divide keeps the copies of one report together, as it may be labelled in several files.
func divide(reports []labels.Report, weak bool) []part {
	var texts labels.Texts
	var foldOf []int
	byText, distinct := map[string]int{}, 0
	for _, r := range reports {
		first, copied := byText[r.Text]
		if !copied {
			first, copied = texts.Original(r.Text)
		}
		if copied {
			foldOf = append(foldOf, foldOf[first])
		} else {
			foldOf, byText[r.Text] = append(foldOf, distinct%folds), len(foldOf)
			distinct++
		}
		texts.Add(r.Text)
	}
	parts := make([]part, folds)
	for fold := range parts {
		for i, r := range reports {
			if foldOf[i] != fold {
				parts[fold].rest = append(parts[fold].rest, r)
			} else if r.Weak == weak {
				parts[fold].held = append(parts[fold].held, r)
			}
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(p.held) == 0 })
}
