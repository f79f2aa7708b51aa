package multilabel

import (
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

func item(words ...string) (f maxent.Features) {
	for _, w := range words {
		f.Add(w)
	}
	return f
}

func TestLabelsAreLearntApartAndDoubtCountsNeitherWay(t *testing.T) {
	examples := slices.Repeat([]Example{
		{Features: item("red"), Labels: []int{0}},
		{Features: item("round"), Labels: []int{1}},
		{Features: item("red", "round"), Labels: []int{1}, Doubtful: []int{0}},
		{Features: item("red", "round"), Labels: []int{1}, Doubtful: []int{0}},
		{Features: item("plain")},
	}, 12)
	choose := func(chances []float64) []int { return Above(chances, 0.5) }
	m := Train(examples, 2, maxent.Options{})
	if got := choose(m.Chances(item("red", "round"))); len(got) != 2 {
		t.Errorf("a red, round item has the labels %v", got)
	}
	if red := item("red")[0]; m.Weight(red, 0) <= 0 || m.Weight(red, 0) <= m.Weight(red, 1) {
		t.Errorf("red weighs %v and %v", m.Weight(red, 0), m.Weight(red, 1))
	}
	if _, pooled := Tallies(examples, CrossValidate(examples, 2, 3, maxent.Options{}), choose); pooled != (tally.Counts{Gold: 48, Found: 48, Right: 48}) {
		t.Errorf("cross-validation gives %+v", pooled)
	}
}
