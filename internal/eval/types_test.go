package eval

import (
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

func TestTypesScoreAsAccuracyWithoutTheUnlabelled(t *testing.T) {
	const action, code = intel.SentenceAction, intel.SentenceCode
	typed := func(kinds ...intel.SentenceType) (all []intel.TypedSentence) {
		for _, kind := range kinds {
			all = append(all, intel.TypedSentence{Type: kind, Confidence: 0.9})
		}
		return all
	}
	sheet := CompareTypes("x", []intel.SentenceType{action, "", code, code}, typed(action, action, action, code), typed(code, code, action, code))
	for name, want := range map[string]tally.Counts{
		SentenceTypes:          {Gold: 3, Found: 3, Right: 2},
		SentenceTypesInExtract: {Gold: 3, Found: 3, Right: 1},
		"action-sentences":     {Gold: 1, Found: 2, Right: 1},
		"code-sentences":       {Gold: 2, Found: 1, Right: 1},
	} {
		if got := count(sheet.marks[name]); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
