package maxent_test

import (
	"bytes"
	"math"
	"strconv"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

func named(names ...string) (f maxent.Features) {
	for _, name := range names {
		f.Add(name)
	}
	return f
}

func weather() []maxent.Example {
	return []maxent.Example{
		{Features: named("cloud"), Class: 0, Weight: 100}, {Features: named("cloud"), Class: 1, Weight: 700}, {Features: named("cloud"), Class: 2, Weight: 200},
		{Features: named("sun"), Class: 0, Weight: 900}, {Features: named("sun"), Class: 1, Weight: 50}, {Features: named("sun"), Class: 2, Weight: 50},
	}
}

func TestProbabilitiesAreTheFrequencies(t *testing.T) {
	model := maxent.Train(weather(), 3, maxent.Options{L2: 0.01})
	for name, want := range map[string][]float64{"cloud": {0.1, 0.7, 0.2}, "sun": {0.9, 0.05, 0.05}} {
		for c, p := range model.Probabilities(named(name, "unseen")) {
			if math.Abs(p-want[c]) > 0.005 {
				t.Errorf("%s: class %d has %.3f, want %.3f", name, c, p, want[c])
			}
		}
	}
}

func TestAPriorIsAdjustedNotReplaced(t *testing.T) {
	prior := maxent.Train(weather(), 3, maxent.Options{})
	model := maxent.Train([]maxent.Example{{Features: named("frost"), Class: 2, Weight: 5}}, 3, maxent.Options{Prior: prior})
	for name, want := range map[string]int{"frost": 2, "sun": 0} {
		if got := maxent.Best(model.Probabilities(named(name))); got != want {
			t.Errorf("%s: class %d, want %d", name, got, want)
		}
	}
	if !bytes.Equal(maxent.Train(nil, 3, maxent.Options{Prior: prior}).Append(nil), prior.Append(nil)) {
		t.Error("no examples changed the prior")
	}
}

func TestCrossValidationHidesAGroupFromItself(t *testing.T) {
	var examples []maxent.Example
	for i := range 60 {
		group := strconv.Itoa(i / 10)
		examples = append(examples, maxent.Example{Features: named(group), Class: i / 10 % 2, Group: group})
	}
	for i, p := range maxent.CrossValidate(examples, 2, 3, maxent.Options{}) {
		if math.Abs(p[1]-0.5) > 0.01 {
			t.Fatalf("example %d has %.2f, though only its own group tells its class", i, p[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(maxent.Train(weather(), 3, maxent.Options{}).Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := wire.NewReader(data)
		model := maxent.Read(r, 3)
		if r.Close() != nil {
			return
		}
		if !bytes.Equal(model.Append(nil), data) {
			t.Error("the model is written differently")
		}
		if p := model.Probabilities(named("sun")); !(math.Abs(p[0]+p[1]+p[2]-1) < 1e-9) {
			t.Errorf("probabilities %v", p)
		}
	})
}
