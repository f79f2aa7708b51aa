// Package train fits the classifiers for victims and relations to labelled reports.
//
// A classifier that weighs another's answers learns from answers given by
// cross-validation, so that it trusts them no more than they deserve on a new report.
package train

import (
	"errors"
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/relation"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// ErrNoLabels is the error for reports of which none labels victims, relations or owners.
var ErrNoLabels = errors.New(`no report has "countries", "sectors", "regions", "systems", "relations" or "owners"`)

// Options tunes training.
type Options struct {
	// Base, if set, is a weights file that the reports adjust. Give the embedded one unless there are hundreds of reports.
	Base []byte
	// Entities, if set, is the weights file of the entity model that will run before this one. The default is the embedded one.
	Entities []byte
}

// A Result is a trained model.
type Result struct {
	// Weights is the file for [relation.NewWithWeights].
	Weights []byte
	// Validation scores each report under classifiers that were trained without it.
	Validation *Scores
}

// Train fits every classifier. The reports need their text; what one does not label, it
// does not teach. The same reports give the same weights.
func Train(reports []labels.Report, cat *catalog.Catalog, options Options) (*Result, error) {
	t := trainer{catalog: cat, base: &relation.Model{}, scores: &Scores{map[string]map[string]*tally.Counts{}, map[string]*calibrate.Reliability{}}}
	var err error
	if options.Base != nil {
		if t.base, err = relation.Decode(options.Base); err != nil {
			return nil, err
		}
	}
	if t.reports, err = read(reports, cat, options.Entities); err != nil {
		return nil, err
	}
	if len(t.reports) == 0 {
		return nil, ErrNoLabels
	}
	t.fitVictims()
	for _, r := range t.reports {
		r.assemble(t.model.Victims, cat)
	}
	t.fitPairs()
	t.fitHedges()
	t.fitOwners()
	return &Result{t.model.Encode(), t.scores}, nil
}

type trainer struct {
	catalog *catalog.Catalog
	reports []*report
	base    *relation.Model
	model   relation.Model
	scores  *Scores
}

// A lesson is the items of one classifier. Each gets an answer, but only those with a weight teach.
type lesson struct {
	folds [folds][]maxent.Example
	// common holds examples from no report, which every fold learns from.
	common []maxent.Example
	items  []item
}

type item struct {
	features maxent.Features
	fold     int
	answer   *[]float64
}

// folds is the number of parts for cross-validation.
const folds = 4

// add adds a report's item, whose chances fit will write to answer.
func (l *lesson) add(r *report, features maxent.Features, class int, weight float64, answer *[]float64) {
	l.items = append(l.items, item{features, r.fold, answer})
	if weight > 0 {
		l.folds[r.fold] = append(l.folds[r.fold], maxent.Example{Features: features, Class: class, Weight: weight})
	}
}

func (l *lesson) addToAll(features maxent.Features, class int, weight float64) {
	l.common = append(l.common, maxent.Example{Features: features, Class: class, Weight: weight})
}

// fit answers each item with a model that saw nothing of its report, and returns the model of all the reports.
func (l *lesson) fit(classes int, options maxent.Options) *maxent.Model {
	without := func(skipped int) *maxent.Model {
		examples := slices.Clone(l.common)
		for fold := range folds {
			if fold != skipped {
				examples = append(examples, l.folds[fold]...)
			}
		}
		return maxent.Train(examples, classes, options)
	}
	for fold := range folds {
		model := without(fold)
		for _, item := range l.items {
			if item.fold == fold {
				*item.answer = model.Probabilities(item.features)
			}
		}
	}
	return without(-1)
}

func class(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// yes returns the chance of "yes" in each answer.
func yes(answers [][]float64) []float64 {
	chances := make([]float64, len(answers))
	for i, answer := range answers {
		chances[i] = answer[1]
	}
	return chances
}
