package train

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/entity/relevance"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

func yesOrNo(features maxent.Features, yes bool) maxent.Example {
	if yes {
		return maxent.Example{Features: features, Class: 1}
	}
	return maxent.Example{Features: features}
}

// written returns names as the report first writes them.
func (v *view) written(names ...*mention.Name) []string {
	all := make([]string, len(names))
	for i, n := range names {
		all[i] = v.text.Written(n.Mentions[0].Range)
	}
	return all
}

func (v *view) kindExamples(candidates []*mention.Name) []maxent.Example {
	var examples []maxent.Example
	for i, features := range v.text.NameFeatures(candidates) {
		if kind := v.kindOf(v.written(candidates[i])[0]); kind != mention.None || v.exhausts(mention.Malware) && v.exhausts(mention.Actor) {
			examples = append(examples, maxent.Example{Features: features, Class: int(kind)})
		}
	}
	return examples
}

func (v *view) pairExamples(names []*mention.Name) []maxent.Example {
	var examples []maxent.Example
	for _, pair := range coref.Pairs(v.text, names) {
		kind := names[pair.A].Kind
		a, b := v.best(kind, v.written(names[pair.A])...), v.best(kind, v.written(names[pair.B])...)
		// Labels seldom list every spelling, so a name that they lack says nothing.
		if a.standing != unlisted && b.standing != unlisted {
			examples = append(examples, yesOrNo(pair.Features, a == b))
		}
	}
	return examples
}

func (v *view) relevanceExamples(groups []*coref.Group) []maxent.Example {
	// Where analysts would differ, the model should be unsure, but that matters less than the clear cases.
	const optionalWeight = 0.15
	var examples []maxent.Example
	for i, features := range relevance.Features(v.text, groups) {
		kind := groups[i].Kind()
		switch s := v.best(kind, v.written(groups[i].Names...)...).standing; {
		case !v.judges(kind):
		case s == optional:
			examples = append(examples, maxent.Example{Features: features, Weight: optionalWeight}, maxent.Example{Features: features, Class: 1, Weight: optionalWeight})
		default:
			examples = append(examples, yesOrNo(features, s == about))
		}
	}
	return examples
}

func (v *view) referenceExamples(groups []*coref.Group, weights []float64) []maxent.Example {
	var examples []maxent.Example
	for r := range coref.References(v.text, groups, weights) {
		span := v.text.Span(r.Range)
		at := slices.IndexFunc(v.report.References, func(s labels.NamedSpan) bool { return s.Overlaps(span) })
		if at < 0 {
			continue
		}
		meant := v.named(v.report.References[at].Name)
		for i, g := range r.Groups {
			examples = append(examples, yesOrNo(r.Features[i], slices.Contains(meant, v.best(groups[g].Kind(), v.written(groups[g].Names...)...))))
		}
	}
	return examples
}
