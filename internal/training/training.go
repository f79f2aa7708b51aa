// Package training fits the models to a team's labels and to the public sets, and checks them against the embedded ones.
//
// Without the public sets, the labels adjust the embedded weights, so that ten reports add
// to what a model knows instead of replacing it. With them, a model is fitted afresh to all
// that the embedded one was, and to the labels as well.
package training

import (
	"fmt"
	"io/fs"
	"slices"

	answers "github.com/dossier-cti/dossier/internal/answer/train"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/models"
)

// A Job says what to train from.
type Job struct {
	Catalog *catalog.Catalog
	// Reports is the team's labels, with their texts.
	Reports []labels.Report
	// Unreviewed is some of the team's other reports, with their stored findings for labels. Nothing is learnt from them.
	Unreviewed []labels.Report
	// Questions is the team's feedback on answers.
	Questions []answers.Judged
	// Public, if set, is the folder of the public sets.
	Public fs.FS
	// Only, if set, lists the models to train.
	Only []models.Name
	// KeepWorse keeps a model that scores below the embedded one.
	KeepWorse bool
	// Progress is told of each step as it starts.
	Progress func(string)
}

func (job *Job) wants(name models.Name) bool {
	return len(job.Only) == 0 || slices.Contains(job.Only, name)
}

// An Outcome is what became of one model.
type Outcome struct {
	// Model has no weights if it was not trained, or not kept.
	models.Model
	// Needs says which labels it lacked, if it was not trained.
	Needs string
	// Check is nil unless the team's labels allowed one.
	Check *Check
	// Drift is nil unless there are unreviewed reports to compare with.
	Drift *Drift
}

// A trainer fits one model.
type trainer struct {
	name models.Name
	// teaches reports whether a report has labels for it, and needs names those.
	teaches func(labels.Report) bool
	needs   string
	// takesWeak says that labels which were matched by rule are enough by themselves.
	takesWeak bool
	// afresh says that labels alone do not start from the embedded weights.
	afresh bool
	// types lists the types of an evaluation that it decides.
	types []string
	// adjust starts from the embedded weights, and rebuild from nothing. Both are given the models that will run before this one.
	adjust  func(job Job, reports []labels.Report, earlier models.Set) (weights []byte, err error)
	rebuild func(job Job, reports []labels.Report, earlier models.Set) (weights []byte, scores string, err error)
}

func (t trainer) canFit(job Job, reports []labels.Report) bool {
	return job.Public != nil || slices.ContainsFunc(reports, func(r labels.Report) bool { return t.takesWeak || !r.Weak })
}

func (t trainer) fit(job Job, reports []labels.Report, earlier models.Set) (weights []byte, scores string, err error) {
	if job.Public != nil {
		return t.rebuild(job, reports, earlier)
	}
	weights, err = t.adjust(job, reports, earlier)
	return weights, "", err
}

// trainers is in the order in which the models need each other.
func trainers() []trainer {
	return []trainer{
		techniqueTrainer(),
		entityTrainer(),
		relationTrainer(),
		successionTrainer(),
		sentenceTrainer(),
		linkTrainer(),
		orderTrainer(),
	}
}

// publicTrainer is the trainer of a model that a team's labels say nothing about.
func publicTrainer(name models.Name, rebuild func(Job, []labels.Report, models.Set) ([]byte, string, error)) trainer {
	return trainer{name: name, teaches: func(labels.Report) bool { return false }, rebuild: rebuild}
}

// Names returns those of the models, in the order in which they are trained.
func Names() (names []models.Name) {
	for _, t := range trainers() {
		names = append(names, t.name)
	}
	return append(names, models.Answers)
}

// Run trains each model that there are labels for. The same job gives the same weights.
func Run(job Job) ([]Outcome, error) {
	var outcomes []Outcome
	kept := models.Set{}
	for _, t := range trainers() {
		if !job.wants(t.name) {
			continue
		}
		if t.adjust == nil && job.Public == nil {
			if len(job.Only) > 0 {
				return nil, fmt.Errorf("the model of %s learns only from the public sets: name their folder with --data", t.name)
			}
			continue
		}
		outcome, err := t.run(job, kept)
		if err != nil {
			return nil, fmt.Errorf("training the model of %s: %w", t.name, err)
		}
		if outcomes = append(outcomes, outcome); outcome.Weights != nil {
			kept[t.name] = outcome.Weights
		}
	}
	if len(job.Questions) == 0 && !slices.Contains(job.Only, models.Answers) {
		return outcomes, nil
	}
	outcome, err := runAnswers(job)
	return append(outcomes, outcome), err
}

func (t trainer) run(job Job, earlier models.Set) (outcome Outcome, err error) {
	outcome.Name = t.name
	reports := slices.DeleteFunc(slices.Clone(job.Reports), func(r labels.Report) bool { return !t.teaches(r) })
	if !t.canFit(job, reports) {
		outcome.Needs = t.needs
		return outcome, nil
	}
	if outcome.Check, err = t.check(job, reports); err != nil || outcome.Check.Worse() && !job.KeepWorse {
		return outcome, err
	}
	outcome.Trained = t.origin(job, len(reports))
	job.Progress(fmt.Sprintf("%s: training, %s", t.name, outcome.Trained))
	if outcome.Weights, outcome.Scores, err = t.fit(job, reports, earlier); err == nil {
		outcome.Drift, err = t.drift(job, outcome.Weights)
	}
	return outcome, err
}

func (t trainer) origin(job Job, reports int) string {
	own := fmt.Sprintf("%d labelled reports", reports)
	if reports == 1 {
		own = "1 labelled report"
	}
	switch {
	case job.Public == nil && t.afresh:
		return "from " + own + " alone"
	case job.Public == nil:
		return "from the shipped weights and " + own
	case reports == 0:
		return "from the public sets"
	}
	return "from the public sets and " + own
}
