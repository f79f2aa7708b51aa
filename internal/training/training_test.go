package training

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/models"
)

func loaderReports() (reports []labels.Report) {
	for _, name := range []string{"ReedLoader", "SiltLoader", "MarshLoader", "EgretLoader", "FenLoader"} {
		text := fmt.Sprintf("%s analysis\n\nWe found a new malware family that we call %[1]s. %[1]s is a loader. %[1]s downloads a payload.", name)
		reports = append(reports, labels.Report{ID: name, Text: text, Malware: []labels.Group{{name}}})
	}
	return reports
}

func TestWorseModelIsLeftOutUnlessAskedFor(t *testing.T) {
	ruined, err := entity.Decode(models.Set{}.Weights(models.Entities))
	if err != nil {
		t.Fatal(err)
	}
	ruined.Relevance = maxent.NewModel(2, nil, []float32{10, -10})
	bad := entityTrainer()
	bad.adjust = func(Job, []labels.Report, models.Set) ([]byte, error) { return ruined.Encode(), nil }
	for _, keep := range []bool{false, true} {
		outcome, err := bad.run(Job{Catalog: catalog.Embedded(), Reports: loaderReports(), KeepWorse: keep, Progress: func(string) {}}, nil)
		if err != nil || !outcome.Check.Worse() || outcome.Check.Reports != 5 || (outcome.Weights != nil) != keep {
			t.Errorf("with KeepWorse %t: %d bytes of weights, %+v, %v", keep, len(outcome.Weights), outcome.Check, err)
		}
	}
}

func TestNoReportIsScoredByAModelThatSawACopy(t *testing.T) {
	var long strings.Builder
	for i := range 300 {
		fmt.Fprintf(&long, "%c%c ", 'a'+i%26, 'a'+i/26)
	}
	reports := append(loaderReports(), labels.Report{ID: "long", Text: long.String()}, labels.Report{ID: "long", Text: "A copy. " + long.String(), Weak: true})
	reports = append(reports, reports[1])
	held := 0
	for _, p := range divide(reports, false) {
		held += len(p.held)
		for _, scored := range p.held {
			for _, seen := range p.rest {
				if scored.ID == seen.ID || scored.Weak {
					t.Errorf("%s is scored, though it is weak or was trained on", scored.ID)
				}
			}
		}
	}
	if held != len(reports)-1 {
		t.Errorf("%d reports are scored, want all but the weak one", held)
	}
}
