package train

import (
	"runtime"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/tfidf"
)

const (
	// negativeCost and positiveCost are the SVM's C for an example of weight 1, in one class against the rest.
	negativeCost, positiveCost = 0.4, 1.2
	// siblingCost is its C among sub-techniques, where the classes are of like size.
	siblingCost = 2
	// leastWeight drops the weights that move a margin by less than about a hundredth.
	leastWeight = 0.045
)

// A learner fits models to one set of samples.
type learner struct {
	attack     *catalog.Attack
	vocabulary *tfidf.Vocabulary
	samples    []sample
	citations  []citation
}

// fit returns a model, not yet calibrated, of the labels that are wanted and have examples.
func (l *learner) fit(wanted func(intel.AttackRef) bool) *classifier.Model {
	var parents, subs, tactics []task
	for _, t := range l.attack.Techniques {
		switch {
		case !wanted(t.AttackRef):
		case t.ID == t.ParentID():
			parents = append(parents, task{t.ID, func() (linear.Classifier, bool) { return l.fitTechnique(t) }})
		default:
			subs = append(subs, task{t.ID, func() (linear.Classifier, bool) {
				return l.train(l.examples(subTechniqueJudge(t), siblingCost, siblingCost))
			}})
		}
	}
	for _, t := range l.attack.Tactics {
		if wanted(t.AttackRef) {
			tactics = append(tactics, task{t.ID, func() (linear.Classifier, bool) {
				// A tactic has thousands of positives, so they need no extra cost.
				return l.train(l.examples(tacticJudge(l.attack, t), negativeCost/2, negativeCost/2))
			}})
		}
	}
	return &classifier.Model{Vocabulary: l.vocabulary, Techniques: l.head(parents), SubTechniques: l.head(subs), Tactics: l.head(tactics)}
}

// fitTechnique trains twice: the first classifier picks further examples from the cited reports.
func (l *learner) fitTechnique(t catalog.Technique) (linear.Classifier, bool) {
	examples := l.examples(techniqueJudge(l.attack, t), positiveCost, negativeCost)
	first, ok := l.train(examples)
	if !ok {
		return first, false
	}
	if mined := mine(first, t.AttackRef, l.citations); len(mined) > 0 {
		return l.train(append(examples, mined...))
	}
	return first, true
}

func (l *learner) examples(of judge, positiveCost, negativeCost float32) []linear.Example {
	examples := make([]linear.Example, 0, len(l.samples))
	for _, s := range l.samples {
		positive, sureness := of(s.Example)
		cost := negativeCost
		if positive {
			cost = positiveCost
		}
		if cost *= sureness * s.Weight; cost > 0 {
			examples = append(examples, linear.Example{X: s.x, Positive: positive, Cost: cost})
		}
	}
	return examples
}

// train reports false if there is no positive example.
func (l *learner) train(examples []linear.Example) (linear.Classifier, bool) {
	for _, e := range examples {
		if e.Positive {
			return linear.Train(examples, linear.Affinities(examples, l.vocabulary.Len())), true
		}
	}
	return linear.Classifier{}, false
}

// A task fits one label's classifier.
type task struct {
	label string
	fit   func() (linear.Classifier, bool)
}

// head runs the tasks on every core. They share nothing, so their order cannot change the result.
func (l *learner) head(tasks []task) classifier.Head {
	results, queue := make([]*linear.Column, len(tasks)), make(chan int)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range queue {
				if fitted, ok := tasks[i].fit(); ok {
					results[i] = new(fitted.Prune(leastWeight))
				}
			}
		})
	}
	for i := range tasks {
		queue <- i
	}
	close(queue)
	workers.Wait()

	var labels []string
	var columns []linear.Column
	for i, column := range results {
		if column != nil {
			labels, columns = append(labels, tasks[i].label), append(columns, *column)
		}
	}
	return classifier.Head{Labels: labels, Matrix: linear.Pack(columns, l.vocabulary.Len())}
}
