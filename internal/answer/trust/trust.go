// Package trust turns what users say of sources and answers into weights.
package trust

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/words"
	"github.com/dossier-cti/dossier/internal/store"
)

// Trust is what users have said, as far as one view may see it.
type Trust struct {
	// sources holds those that have a grade or feedback, by [keyOf].
	sources map[string]*intel.Reliability
	// verdicts holds the feedback in force.
	verdicts []intel.Feedback
}

// Load reads the gradings and the feedback.
func Load(ctx context.Context, view *store.View) (*Trust, error) {
	gradings, err := view.Gradings(ctx)
	if err != nil {
		return nil, err
	}
	log, err := view.Feedback(ctx)
	t := &Trust{sources: map[string]*intel.Reliability{}}
	for _, g := range gradings {
		t.source(g.Source).Grading = g
	}
	seen := map[[2]string]bool{}
	for _, f := range slices.Backward(log) {
		pair := [2]string{Gist(f.Question), Gist(f.Answer)}
		if !seen[pair] && f.Verdict != intel.Undone {
			t.verdicts = append(t.verdicts, f)
			t.count(f)
		}
		seen[pair] = true
	}
	return t, err
}

// count credits or blames each source that an answer cited, once.
func (t *Trust) count(f intel.Feedback) {
	counted := map[*intel.Reliability]bool{}
	for _, c := range f.Cited {
		if name := t.nameOf(c.Metadata); name != "" {
			counted[t.source(name)] = true
		}
	}
	for source := range counted {
		if f.Verdict == intel.Right {
			source.Right++
		} else {
			source.Wrong++
		}
	}
}

// Gist is equal for two questions or answers that differ only in letter case, signs, word endings or defanging.
func Gist(text string) string {
	var stems []string
	for _, w := range (words.Splitter{}).Split(text) {
		if w.Stem != "" {
			stems = append(stems, w.Stem)
		}
	}
	return strings.Join(stems, " ")
}

// Verdicts returns the feedback in force on a question's answers.
func (t *Trust) Verdicts(question string) []intel.Feedback {
	gist := Gist(question)
	return slices.DeleteFunc(slices.Clone(t.verdicts), func(f intel.Feedback) bool { return Gist(f.Question) != gist })
}

// Questions returns those that have feedback in force, each in one wording.
func (t *Trust) Questions() (questions []string) {
	seen := map[string]bool{}
	for _, f := range t.verdicts {
		if gist := Gist(f.Question); !seen[gist] {
			seen[gist], questions = true, append(questions, f.Question)
		}
	}
	return questions
}

// Shift returns what a report's source adds to the log-odds of what it says. It is 0 unless users have spoken.
func (t *Trust) Shift(origin intel.Metadata) float64 {
	if len(t.sources) == 0 {
		return 0
	}
	if source := t.sources[keyOf(t.nameOf(origin))]; source != nil {
		return shift(source)
	}
	return 0
}

func shift(r *intel.Reliability) float64 {
	// Each source starts as if it had been right and wrong so often, so that one verdict moves it little.
	const prior, most = 5, 1
	earned := math.Log(float64(r.Right+prior) / float64(r.Wrong+prior))
	return map[intel.Grade]float64{"A": 1, "B": 0.5, "D": -1, "E": -2}[r.Grade] + min(max(earned, -most), most)
}

// Weigh returns a chance as it stands once a report's source is taken into account.
func (t *Trust) Weigh(chance float64, origin intel.Metadata) float64 {
	by := t.Shift(origin)
	if by == 0 {
		return chance
	}
	weight := chance * math.Exp(by)
	return weight / (weight + 1 - chance)
}
