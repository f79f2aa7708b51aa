package train_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/train"
)

func TestEncoderExamplesKeepToTheirScopeAndSpareTheReservedReports(t *testing.T) {
	scope := &train.Scope{Domain: intel.Enterprise, Only: []string{"T1105", "T1113"}}
	corpus := &train.Corpus{
		Reports: []train.Report{{Name: "familiar", Familiar: true}, {Name: "reserved"}},
		Examples: []train.Example{
			{Text: "It fetches\nhxxp://example[.]net/b", Labels: []string{"T1105"}, Scope: scope, Weight: 3, Origins: []string{"familiar"}},
			{Text: "It films.", Labels: []string{"T1113"}, Scope: scope, Weight: 1, Origins: []string{"elsewhere", "reserved"}},
		},
	}
	var header struct{ Labels []string }
	var group struct {
		Targets  []float32
		Examples []struct{ Text string }
	}
	lines := json.NewDecoder(bytes.NewReader(train.EncoderExamples(corpus, catalog.Embedded().Attack())))
	if lines.Decode(&header) != nil || lines.Decode(&group) != nil || lines.More() {
		t.Fatal("want a header and one group")
	}
	if len(group.Examples) != 1 || group.Examples[0].Text != "It fetches linkx" {
		t.Errorf("examples %v", group.Examples)
	}
	for label, want := range map[string]float32{"T1105": 1, "TA0011": 1, "T1113": -1, "T1123": 0} {
		if got := group.Targets[slices.Index(header.Labels, label)]; got != want {
			t.Errorf("%s: target %v, want %v", label, got, want)
		}
	}
}
