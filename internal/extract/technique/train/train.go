package train

import (
	"errors"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

// folds is how many parts the reports are held out in.
const folds = 3

// A Result is a model, with how its confidences fared on the held-out reports that they were fitted to.
type Result struct {
	Model               *classifier.Model
	Techniques, Tactics calibrate.Reliability
}

// Train fits a model and calibrates it. The same corpus and catalogue give the same weights.
func Train(corpus *Corpus, attack *catalog.Attack) (Result, error) {
	if len(corpus.Reports) < folds {
		return Result{}, errors.New("calibrating confidences takes at least three labelled reports")
	}
	all := &learner{attack: attack}
	all.vocabulary, all.samples, all.citations = vectorise(corpus)

	var techniques, tactics []calibrate.Sample
	for fold := range folds {
		var held []Report
		for i := fold; i < len(corpus.Reports); i += folds {
			held = append(held, corpus.Reports[i])
		}
		model := all.without(held).fit(func(label intel.AttackRef) bool { return judgedBy(held, label) })
		for _, report := range held {
			ofTechniques, ofTactics := report.outcomes(attack, model)
			techniques, tactics = append(techniques, ofTechniques...), append(tactics, ofTactics...)
		}
	}
	result := Result{Model: all.fit(func(intel.AttackRef) bool { return true })}
	result.Model.TechniqueCurve, result.Techniques = fitCurve(techniques)
	result.Model.TacticCurve, result.Tactics = fitCurve(tactics)
	return result, nil
}

// without returns a learner that has seen nothing drawn from the reports, but for their share in the vocabulary.
func (l *learner) without(held []Report) *learner {
	names := map[string]bool{}
	for _, report := range held {
		names[report.Name] = true
	}
	rest := *l
	rest.samples = slices.DeleteFunc(slices.Clone(l.samples), func(s sample) bool {
		return slices.ContainsFunc(s.Origins, func(name string) bool { return names[name] })
	})
	rest.citations = slices.DeleteFunc(slices.Clone(l.citations), func(c citation) bool { return names[c.Name] })
	return &rest
}

// judgedBy reports whether a label's classifier is needed to calibrate on the reports.
func judgedBy(reports []Report, label intel.AttackRef) bool {
	return slices.ContainsFunc(reports, func(r Report) bool { return r.Scope.judges(label) || covers(r.Scope.Only, label.ID) })
}

// outcomes reads a report as extraction does, and says which of the candidates were right.
func (r Report) outcomes(attack *catalog.Attack, model *classifier.Model) (techniques, tactics []calibrate.Sample) {
	for _, c := range technique.Candidates(r.input(), attack, model) {
		right, known := r.has(attack, c.ID)
		if c.SetAside != "" || !known {
			continue
		}
		outcome := calibrate.Sample{Scores: c.Support(), Right: right}
		if _, ok := attack.Technique(c.ID); ok {
			techniques = append(techniques, outcome)
		} else {
			tactics = append(tactics, outcome)
		}
	}
	return techniques, tactics
}

// has reports whether the report's labels bear out a technique or tactic, and whether they can tell.
func (r Report) has(attack *catalog.Attack, id string) (right, known bool) {
	if ref, _ := attack.Ref(id); !r.Scope.judges(ref) {
		return false, false
	}
	if i := slices.IndexFunc(attack.Tactics, func(t catalog.Tactic) bool { return t.ID == id }); i >= 0 {
		surely, maybe := serves(attack, r.Labels, attack.Tactics[i])
		return surely, surely || !maybe
	}
	return covers(r.Labels, id), true
}

func (r Report) input() technique.Input {
	doc := plain.Read(r.Text).Document()
	return technique.Input{Doc: doc, Outline: outline.Of(doc)}
}

func fitCurve(outcomes []calibrate.Sample) (calibrate.Curve, calibrate.Reliability) {
	curve := calibrate.Fit(outcomes, classifier.SupportSize)
	var reliability calibrate.Reliability
	for _, outcome := range outcomes {
		reliability.Add(curve.Probability(outcome.Scores), outcome.Right)
	}
	return curve, reliability
}
