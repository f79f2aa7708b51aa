// Package train fits the name tagger, coreference and relevance to labelled reports.
//
// Each stage learns from the stages before it as they behave on reports that they have not
// seen, so its probabilities allow for their mistakes. Each report is read twice: with the
// whole catalogue, and with its own malware and actors hidden, as if they were new.
package train

import (
	"errors"
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// ErrNoLabels is the error for reports of which none names its malware, actors, tools, campaigns or victim organisations.
var ErrNoLabels = errors.New(`no report has "malware", "actors", "tools", "campaigns" or "organisations"`)

// Options tunes training.
type Options struct {
	// Base, if set, is a weights file that the reports adjust. Give the embedded one unless there are hundreds of reports.
	Base []byte
	// Weak holds reports whose lists of names are right but may be incomplete. They teach the tagger
	// alone. Their "organisations" are all that the text names, whether victims or not.
	Weak []labels.Report
}

// A Result is a trained model.
type Result struct {
	// Weights is the file for [entity.NewWithWeights].
	Weights []byte
	// Validation scores each report under models that were trained without it.
	Validation Measurement
}

// folds is the number of parts for cross-validation.
const folds = 4

// Train fits every stage. The reports need their text. The same reports give the same weights.
func Train(reports []labels.Report, cat *catalog.Catalog, options Options) (*Result, error) {
	t := trainer{base: &entity.Model{}}
	if options.Base != nil {
		var err error
		if t.base, err = entity.Decode(options.Base); err != nil {
			return nil, err
		}
	}
	whole, err := read(reports, cat)
	if err != nil {
		return nil, err
	}
	if len(whole) == 0 {
		return nil, ErrNoLabels
	}
	weak, err := readWeak(options.Weak, cat, len(reports))
	if err != nil {
		return nil, err
	}
	notes, err := readExcerpts(whole, cat)
	if err != nil {
		return nil, err
	}
	drills, err := readDrills(cat, len(reports)+len(weak), len(whole)/viewsPerDrill)
	if err != nil {
		return nil, err
	}
	t.fitTagger(slices.Concat(whole, drills), weak)
	t.views = slices.Concat(whole, notes, drills)
	t.fit(func(m *entity.Model) **maxent.Model { return &m.Kinds }, mention.Kinds, maxent.Options{L2: 10, MinCount: 8, Rounds: 60},
		func(v *view, m *entity.Model) []maxent.Example {
			v.names = v.text.Candidates(m.Tagger)
			return v.kindExamples(v.names)
		})
	t.fit(func(m *entity.Model) **maxent.Model { return &m.Pairs }, 2, maxent.Options{L2: 2.5, MinCount: 3},
		func(v *view, m *entity.Model) []maxent.Example {
			v.names = v.text.Classify(v.names, m.Kinds)
			if v.text.IsNote() && !v.drill {
				return nil // Its labels equate names in sentences that it lacks.
			}
			return v.pairExamples(v.names)
		})
	t.fit(func(m *entity.Model) **maxent.Model { return &m.Relevance }, 2, maxent.Options{L2: 30, MinCount: 6},
		func(v *view, m *entity.Model) []maxent.Example {
			v.groups = coref.Groups(v.text, v.names, m.Pairs)
			return v.relevanceExamples(v.groups)
		})
	t.fit(func(m *entity.Model) **maxent.Model { return &m.References }, 2, maxent.Options{L2: 6, MinCount: 4},
		func(v *view, m *entity.Model) []maxent.Example {
			_, weights := m.Weigh(v.text, v.groups)
			return v.referenceExamples(v.groups, weights)
		})
	validation, err := measure(whole, func(v *view) *entity.Model { return &t.models[v.fold()] })
	if err != nil {
		return nil, err
	}
	return &Result{t.models[folds].Encode(), validation}, nil
}
