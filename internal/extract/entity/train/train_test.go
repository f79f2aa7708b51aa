package train_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/entity/train"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/models/entities"
)

// tickets are in a house style that no public report has: what is "filed under" is the actor.
func tickets(names ...string) []labels.Report {
	var reports []labels.Report
	for _, name := range names {
		reports = append(reports, labels.Report{
			ID: name, Text: fmt.Sprintf("The desk closed this ticket, filed under %s on the board. Our colleague Orsolya signed it off.", name),
			Actors: []labels.Group{{name}}, ActorsMentioned: []labels.Group{}, Malware: []labels.Group{}, MalwareMentioned: []labels.Group{},
		})
	}
	return reports
}

func actorF1(t *testing.T, weights []byte, reports []labels.Report) float64 {
	t.Helper()
	m, err := train.Measure(weights, reports, catalog.Embedded())
	if err != nil {
		t.Fatal(err)
	}
	return m.Whole.Kept[mention.Actor].Scores().F1
}

func TestAFewReportsTeachAHouseStyle(t *testing.T) {
	taught := tickets("Quorvath", "Belmunt", "Zarniko", "Fendrow", "Ultavi", "Gosprey", "Hathmel", "Drovnik", "Kessaly", "Wimbrel", "Joruska", "Pellaby")
	unseen := tickets("Vantrell", "Moxbury")
	if f1 := actorF1(t, entities.Weights(), unseen); f1 > 0 {
		t.Fatalf("the embedded model already scores %.0f, so the test shows nothing", f1)
	}
	for name, base := range map[string][]byte{"from the embedded model": entities.Weights(), "from nothing": nil} {
		result, err := train.Train(taught, catalog.Embedded(), train.Options{Base: base})
		if err != nil {
			t.Fatal(err)
		}
		if f1 := actorF1(t, result.Weights, unseen); f1 < 100 {
			t.Errorf("%s: F1 %.0f", name, f1)
		}
		if again, _ := train.Train(taught, catalog.Embedded(), train.Options{Base: base}); !bytes.Equal(again.Weights, result.Weights) {
			t.Errorf("%s: training twice gave two models", name)
		}
	}
}

func TestAdjustingKeepsWhatTheBaseKnew(t *testing.T) {
	result, err := train.Train(tickets("Quorvath"), catalog.Embedded(), train.Options{Base: entities.Weights()})
	if err != nil {
		t.Fatal(err)
	}
	usual := labels.Report{ID: "usual", Text: "We track this group as Copper Wren.", Actors: []labels.Group{{"Copper Wren"}}}
	if f1 := actorF1(t, result.Weights, []labels.Report{usual}); f1 < 100 {
		t.Errorf("F1 %.0f", f1)
	}
}

func TestReportsThatCannotTeach(t *testing.T) {
	if _, err := train.Train([]labels.Report{{ID: "a", Text: "x", Techniques: []string{"T1110"}}}, catalog.Embedded(), train.Options{}); !errors.Is(err, train.ErrNoLabels) {
		t.Errorf("with no entities: %v", err)
	}
	if _, err := train.Train([]labels.Report{{ID: "a", Malware: []labels.Group{}}}, catalog.Embedded(), train.Options{}); err == nil {
		t.Error("a report with no text gave no error")
	}
}
