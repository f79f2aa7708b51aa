package review

import (
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

func TestAMarkingThatNoAuthorSawStillHolds(t *testing.T) {
	for _, c := range []struct{ seen, given, stated, want intel.TLP }{
		{intel.TLPRed, intel.TLPClear, intel.TLPRed, intel.TLPClear},
		{"", intel.TLPClear, intel.TLPRed, intel.TLPRed},
		{intel.TLPGreen, intel.TLPClear, intel.TLPAmber, intel.TLPAmber},
		{"", intel.TLPRed, intel.TLPGreen, intel.TLPRed},
	} {
		analysis := intel.NewReport(&intel.Document{Metadata: intel.Metadata{TLP: c.stated}})
		if got := Apply(analysis, Log{{Action: intel.EditMark, Marking: c.given, Replaced: c.seen}}).Document.TLP; got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestAReviewKeepsWhatALanguageModelWasAsked(t *testing.T) {
	analysis := intel.NewReport(&intel.Document{})
	analysis.LLM = &intel.Consultation{Failure: "no answer"}
	if got := Replay(analysis, nil).Report().LLM; got != analysis.LLM {
		t.Errorf("got %v", got)
	}
}
