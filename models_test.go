package dossier_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/models"
)

func TestLoadModelsRefusesWeightsOfAnotherVersion(t *testing.T) {
	for _, name := range []models.Name{models.Techniques, models.Entities, models.Relations} {
		folder := t.TempDir()
		if err := models.Save(folder, "v0", []models.Model{{Name: name, Weights: []byte("dossier " + name + " 0\n")}}); err != nil {
			t.Fatal(err)
		}
		if _, err := dossier.LoadModels(folder); err == nil || !strings.Contains(err.Error(), "this version") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
