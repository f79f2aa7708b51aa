package tfidf_test

import (
	"math"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/tfidf"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

const (
	common  tfidf.Term = 0
	telling tfidf.Term = 7
	random  tfidf.Term = 1 << 20
	unique  tfidf.Term = math.MaxUint32
)

func texts() [][]tfidf.Term {
	return [][]tfidf.Term{{common, telling, random}, {common, telling}, {common, random}, {common, unique}}
}

func noGain(tfidf.Term) float64 { return 1 }

func TestRarerTermsWeighMore(t *testing.T) {
	x := tfidf.Fit(texts(), 2, noGain).Vector([]tfidf.Term{common, telling, unique})
	if len(x) != 2 {
		t.Fatalf("vector %v: want the term of one text left out", x)
	}
	if ratio := float64(x[1].Value / x[0].Value); math.Abs(ratio-(1+math.Ln2)) > 0.05 {
		t.Errorf("a term in half of the texts weighs %.2f of one in all", ratio)
	}
}

func TestSelectKeepsTheTermThatPredictsAClass(t *testing.T) {
	v := tfidf.Fit(texts(), 1, noGain).Select(texts(), [][]int{{0, 1}}, 0.25)
	if v.Len() != 1 || len(v.Vector([]tfidf.Term{telling})) != 1 {
		t.Errorf("%d terms were kept, and not the telling one alone", v.Len())
	}
}

func TestVocabularySurvivesAFile(t *testing.T) {
	v, all := tfidf.Fit(texts(), 1, noGain), []tfidf.Term{common, telling, random, unique}
	r := wire.NewReader(v.Append(nil))
	got := tfidf.Read(r).Vector(all)
	if err := r.Close(); err != nil || len(got) != len(all) || !slices.Equal(got, v.Vector(all)) {
		t.Errorf("vector %v, error %v", got, err)
	}
}
