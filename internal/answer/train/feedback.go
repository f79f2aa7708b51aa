package train

import (
	"context"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/reading"
	"github.com/dossier-cti/dossier/internal/answer/trust"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
)

// A Judged is a question with those of the reader's candidates on which users' feedback gives a verdict.
type Judged struct {
	Question string
	// Answerable says that a user has given a right answer, which the reader may not have.
	Answerable bool
	// Candidates has the class 1 for a right one.
	Candidates []maxent.Example
}

// Feedback asks again each question that has feedback. It leaves out those that the reader has no say in.
func Feedback(ctx context.Context, library reading.Library, cat *catalog.Catalog) (all []Judged, err error) {
	verdicts, err := trust.Load(ctx, library.View)
	if err != nil {
		return nil, err
	}
	names, err := profile.New(ctx, library.View, cat)
	if err != nil {
		return nil, err
	}
	for _, text := range verdicts.Questions() {
		q, err := question.Analyse(ctx, text, cat, names)
		if err != nil {
			return nil, err
		}
		candidates, err := library.Candidates(ctx, q, store.Filter{})
		if err != nil {
			return nil, err
		}
		if j, touched := judge(text, verdicts.Verdicts(text), candidates); touched {
			all = append(all, j)
		}
	}
	return balanced(all), nil
}

// balanced keeps the questions without a right candidate to a quarter, as they are in what the shipped ranker learnt
// from. Users speak up mostly when an answer is wrong, and from that alone it would learn to answer nothing.
func balanced(all []Judged) []Judged {
	var hopeful, hopeless []Judged
	for _, j := range all {
		if slices.ContainsFunc(j.Candidates, func(c maxent.Example) bool { return c.Class == 1 }) {
			hopeful = append(hopeful, j)
		} else {
			hopeless = append(hopeless, j)
		}
	}
	return append(hopeful, hopeless[:min(len(hopeless), len(hopeful)/3)]...)
}

// judge takes the rivals of a right answer for wrong, as the shipped ranker's labels do. It reports whether any candidate has a verdict of its own.
func judge(text string, verdicts []intel.Feedback, candidates []*reading.Candidate) (j Judged, touched bool) {
	var right Question
	var wrong []string
	for _, f := range verdicts {
		if f.Verdict == intel.Right {
			right.Answers = append(right.Answers, f.Answer)
		} else {
			wrong = append(wrong, trust.Gist(f.Answer))
		}
	}
	j = Judged{Question: text, Answerable: right.Answers != nil}
	for _, c := range candidates {
		example, isWrong := maxent.Example{Features: c.Features}, slices.Contains(wrong, trust.Gist(c.Text))
		if !isWrong && right.Right(c.Text) {
			example.Class = 1
		}
		if touched = touched || isWrong || example.Class == 1; isWrong || j.Answerable {
			j.Candidates = append(j.Candidates, example)
		}
	}
	return j, touched
}

// Fit returns the model of answers that fits some feedback, and stays near a ranker's where that says nothing.
func Fit(base *reading.Ranker, questions []Judged) *maxent.Model {
	var examples []maxent.Example
	for _, q := range questions {
		examples = append(examples, q.Candidates...)
	}
	return maxent.Train(examples, 2, maxent.Options{L2: 40, Prior: base.Answers})
}

// Best returns the confidence that a ranker has in the best of the candidates, and whether that one is right.
func (j Judged) Best(ranker *reading.Ranker) (confidence float64, right bool) {
	for _, c := range j.Candidates {
		if p := ranker.Answers.Probability(c.Features); p > confidence {
			confidence, right = p, c.Class == 1
		}
	}
	return confidence, right
}
