package classifier_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/tfidf"
	"github.com/dossier-cti/dossier/models/techniques"
)

func TestWhichTextsShareTheirTerms(t *testing.T) {
	var tokeniser classifier.Tokeniser
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"It deletes the logs.", "Logs were deleted", true},
		{"beacons to 203.0.113[.]9", "beacons to evil.example[.]com", true},
		{"fetches https://example.com/keylogger", "fetches hxxp://example[.]net/b", true},
		{"runs C:\\Windows\\schtasks.exe", "runs C:\\Windows\\rundll32.exe", false},
	} {
		if same := slices.Equal(tokeniser.Terms(c.a), tokeniser.Terms(c.b)); same != c.same {
			t.Errorf("%q and %q: same terms is %v", c.a, c.b, same)
		}
	}
}

// tinyModel knows one word, which speaks for each of its three labels.
func tinyModel() *classifier.Model {
	var tokeniser classifier.Tokeniser
	vocabulary := tfidf.Fit([][]tfidf.Term{tokeniser.Terms("keys")}, 1, classifier.Gain)
	head := func(label string, weight float32) classifier.Head {
		column := linear.Classifier{Weights: []float32{weight}, Bias: -1}.Prune(0.1)
		return classifier.Head{Labels: []string{label}, Matrix: linear.Pack([]linear.Column{column}, 1)}
	}
	curve := make(calibrate.Curve, classifier.SupportSize+1)
	return &classifier.Model{
		Vocabulary: vocabulary, Techniques: head("T1056", 64), SubTechniques: head("T1056.001", 128), Tactics: head("TA0009", 48),
		TechniqueCurve: curve, TacticCurve: curve,
	}
}

func TestASubTechniqueScoresNoHigherThanItsParent(t *testing.T) {
	scores := tinyModel().Score([]string{"keys", "nothing known"})
	if len(scores[0]) != 3 || len(scores[1]) != 0 || scores[0][2] != (classifier.Score{Label: "T1056.001", Margin: scores[0][1].Margin}) {
		t.Errorf("scores %v", scores)
	}
}

func TestEmbeddedWeightsEncodeToThemselves(t *testing.T) {
	model, err := classifier.Decode(techniques.Weights())
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(model.Encode(), techniques.Weights()) {
		t.Error("the weights changed")
	}
}

func TestEveryCutOfAFileIsRefused(t *testing.T) {
	data := tinyModel().Encode()
	for n := range data {
		if _, err := classifier.Decode(data[:n]); err == nil {
			t.Fatalf("%d of %d bytes were accepted", n, len(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(tinyModel().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := classifier.Decode(data)
		if err != nil {
			return
		}
		model.Score([]string{"keys"})
		model.TechniqueCurve.Probability(make([]float64, classifier.SupportSize))
		if !bytes.Equal(model.Encode(), data) {
			t.Error("what was read is written differently")
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for b.Loop() {
		if _, err := classifier.Decode(techniques.Weights()); err != nil {
			b.Fatal(err)
		}
	}
}
