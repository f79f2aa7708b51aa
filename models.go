package dossier

import (
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/reading"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/models"
)

// Models is weights that "dossier train" has fitted. The zero value stands for the embedded ones.
type Models struct{ set models.Set }

// LoadModels reads and checks a folder that "dossier train" wrote.
func LoadModels(folder string) (Models, error) {
	set, err := models.Load(folder)
	if err == nil {
		// Weights load when they are first used, and those of another version should fail now, not with each report.
		_, err = extract.New(catalog.Embedded(), extract.Options{Models: set}).Run(&intel.Document{})
	}
	if err == nil {
		_, err = reading.DecodeRanker(set.Weights(models.Answers))
	}
	if err != nil {
		return Models{}, fmt.Errorf("cannot use the models in %s: %w", folder, err)
	}
	return Models{set}, nil
}
