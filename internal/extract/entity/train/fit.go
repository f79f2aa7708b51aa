package train

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/crf"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

type trainer struct {
	views []*view
	base  *entity.Model
	// models holds one that is trained without each fold, and last the one that is trained on all.
	models [folds + 1]entity.Model
}

// without returns the examples of all views but those of one fold.
func without[T any](fold int, views []*view, examples [][]T) []T {
	var kept []T
	for i, v := range views {
		if v.fold() != fold {
			kept = append(kept, examples[i]...)
		}
	}
	return kept
}

// fitTagger trains the tagger of each model, on the weak reports too.
func (t *trainer) fitTagger(whole, weak []*view) {
	const minReports = 3
	all := slices.Concat(whole, weak)
	runs := make([][]crf.Example, len(all))
	for i, v := range all {
		v.runs = v.sequences()
		runs[i] = v.runs
	}
	withhold(all, min(minReports, 1+len(all)/20))
	options := crf.Options{Epochs: 5, Rate: 0.1, Dropout: 0.35, Prior: t.base.Tagger}
	for fold := range t.models {
		examples := append(without(fold, whole, runs), slices.Concat(runs[len(whole):]...)...)
		t.models[fold].Tagger = crf.Train(examples, mention.Labels, options)
	}
	for _, v := range all {
		v.runs = nil
	}
}

// fit trains one classifier of each model. describe makes a view's examples, with the model that has not seen it.
func (t *trainer) fit(stage func(*entity.Model) **maxent.Model, classes int, options maxent.Options, describe func(*view, *entity.Model) []maxent.Example) {
	examples := make([][]maxent.Example, len(t.views))
	for i, v := range t.views {
		examples[i] = describe(v, &t.models[v.fold()])
	}
	options.Prior = *stage(t.base)
	for fold := range t.models {
		*stage(&t.models[fold]) = maxent.Train(without(fold, t.views, examples), classes, options)
	}
}
