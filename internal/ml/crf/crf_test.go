package crf

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

func TestLatticeAgreesWithEveryPathSummed(t *testing.T) {
	const labels = 3
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 4).Draw(t, "items")
		l := newLattice(n, labels, rapid.SliceOfN(rapid.Float32Range(-3, 3), (labels+1)*labels, (labels+1)*labels).Draw(t, "transitions"))
		allowed := make([]Set, n)
		for i := range n {
			copy(l.scores[i], rapid.SliceOfN(rapid.Float64Range(-3, 3), labels, labels).Draw(t, "scores"))
			allowed[i] = Set(rapid.IntRange(1, 1<<labels-1).Draw(t, "allowed"))
		}
		score := func(path []int) (sum float64) {
			from := l.start()
			for i, to := range path {
				sum, from = sum+l.transition(from, to)+l.scores[i][to], to
			}
			return sum
		}
		best, total, want, wantCounts := math.Inf(-1), 0.0, make([]float64, n*labels), make([]float64, len(l.transitions))
		for code := range int(math.Pow(labels, float64(n))) {
			path, keeps := make([]int, n), true
			for i := range path {
				path[i], code = code%labels, code/labels
				keeps = keeps && allowed[i].Has(path[i])
			}
			if best = max(best, score(path)); keeps {
				p, from := math.Exp(score(path)), l.start()
				total += p
				for i, to := range path {
					want[i*labels+to] += p
					wantCounts[from*labels+to] += p
					from = to
				}
			}
		}
		if got := score(l.viterbi()); math.Abs(got-best) > 1e-9 {
			t.Errorf("Viterbi's path scores %g, the best %g", got, best)
		}
		counts := make([]float64, len(l.transitions))
		got := append(slices.Concat(l.marginals(allowed, counts, 1)...), counts...)
		for k, sum := range append(want, wantCounts...) {
			if !(math.Abs(got[k]-sum/total) < 1e-9) {
				t.Fatalf("expectation %d is %g, want %g", k, got[k], sum/total)
			}
		}
	})
}

func items(words ...string) []maxent.Features {
	all := make([]maxent.Features, len(words))
	for i, word := range words {
		all[i].Add(word)
	}
	return all
}

// colours teaches that "ditto" repeats the label before it, which only transitions can tell.
func colours() *Model {
	return Train([]Example{
		{items("red", "ditto", "ditto"), []Set{Only(0), Only(0), Only(0)}},
		{items("blue", "ditto", "ditto"), []Set{Only(1), Only(0) | Only(1), Only(1)}},
	}, 2, Options{Epochs: 50, Rate: 0.5, Dropout: 0.1})
}

func TestLabelsFollowTheirNeighbours(t *testing.T) {
	model := colours()
	for word, want := range map[string][]int{"red": {0, 0}, "blue": {1, 1}} {
		if got, _ := model.Decode(items(word, "ditto")); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", word, got, want)
		}
	}
	if !bytes.Equal(model.Append(nil), colours().Append(nil)) {
		t.Error("training twice gave two models")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(colours().Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := wire.NewReader(data)
		model := Read(r, 2)
		if r.Close() != nil {
			return
		}
		if !bytes.Equal(model.Append(nil), data) {
			t.Error("the model is written differently")
		}
		if _, p := model.Decode(items("red", "ditto")); !(math.Abs(p[0][0]+p[0][1]-1) < 1e-9) {
			t.Errorf("marginals %v", p)
		}
	})
}
