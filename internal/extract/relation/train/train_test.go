package train_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/extract/relation/train"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/read/plain"
	"github.com/dossier-cti/dossier/models/relations"
)

// houseStyle returns reports in which a team writes "Ticket desk" before the victim's country.
func houseStyle() (reports []labels.Report) {
	for i, name := range []string{"Peru", "Kenya", "Chile", "Norway", "Nepal", "Ghana", "Spain", "Italy", "Egypt", "Japan", "Cuba", "Fiji"} {
		place, _ := catalog.Embedded().Places().Get(name)
		reports = append(reports, labels.Report{
			ID: fmt.Sprint(i), Text: note(name), Countries: []string{place.Code}, Actors: []labels.Group{{"APT28"}}, Malware: []labels.Group{{"Zebrocy"}},
			Relations: []labels.Relation{{Subject: "APT28", Type: "uses", Object: "Zebrocy"}},
		})
	}
	return reports
}

func note(country string) string {
	return "APT28 deployed Zebrocy.\n\nOur partner in Iceland wrote this note.\n\nTicket desk: " + country + "."
}

func extractWith(t *testing.T, weights []byte, text string) (victims []string, verbs []intel.RelationType) {
	t.Helper()
	report, err := extract.New(catalog.Embedded(), extract.Options{Models: models.Set{models.Relations: weights}}).Run(plain.Read(text).Document())
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range intel.Kept(report.Entities) {
		if e.Kind.IsVictim() {
			victims = append(victims, e.Name)
		}
	}
	for _, r := range report.Relations {
		verbs = append(verbs, r.Type)
	}
	return victims, verbs
}

func TestAFewReportsTeachAHouseStyleAndForgetNothing(t *testing.T) {
	options := train.Options{Base: relations.Weights()}
	result, err := train.Train(houseStyle(), catalog.Embedded(), options)
	if err != nil {
		t.Fatal(err)
	}
	before, _ := extractWith(t, relations.Weights(), note("Latvia"))
	after, _ := extractWith(t, result.Weights, note("Latvia"))
	if before != nil || !slices.Equal(after, []string{"Latvia"}) {
		t.Errorf("victims were %q and are %q", before, after)
	}
	if _, verbs := extractWith(t, result.Weights, "Satori is a variant of Mirai."); !slices.Contains(verbs, intel.VariantOf) {
		t.Errorf("got %q", verbs)
	}
	if scores := result.Validation.Markdown(); !strings.Contains(scores, "| uses | 12 | 100.0 | 100.0 | 100.0 |") {
		t.Errorf("got %s", scores)
	}
	if again, err := train.Train(houseStyle(), catalog.Embedded(), options); err != nil || !bytes.Equal(again.Weights, result.Weights) {
		t.Error("a second run differs", err)
	}
}

func TestOneReportIsEnoughToTrainFromNothing(t *testing.T) {
	result, err := train.Train(houseStyle()[:1], catalog.Embedded(), train.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, verbs := extractWith(t, result.Weights, note("Peru")); !slices.Contains(verbs, intel.Uses) {
		t.Errorf("got %q", verbs)
	}
}

func TestLabelsThatTeachNothingAreRefused(t *testing.T) {
	if _, err := train.Train([]labels.Report{{ID: "a", Text: "Note.", Techniques: []string{}}}, catalog.Embedded(), train.Options{}); !errors.Is(err, train.ErrNoLabels) {
		t.Errorf("got %v", err)
	}
	if _, err := train.Train([]labels.Report{{ID: "a", Countries: []string{}}}, catalog.Embedded(), train.Options{}); err == nil || !strings.Contains(err.Error(), "no text") {
		t.Errorf("got %v", err)
	}
}
