package training

import (
	"fmt"

	"github.com/dossier-cti/dossier/internal/extract/relation"
	"github.com/dossier-cti/dossier/internal/extract/relation/train"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/models"
)

func relationTrainer() trainer {
	return trainer{
		name: models.Relations,
		teaches: func(r labels.Report) bool {
			return !r.Weak && (r.Countries != nil || r.Sectors != nil || r.Regions != nil || r.Systems != nil || r.Relations != nil || r.Owners != nil)
		},
		needs:   `"countries", "sectors", "regions", "systems", "relations" or "owners"`,
		types:   []string{"victims", "relations", "targets", "exploits", "attributed-to", "originates-from", "communicates-with", "indicates", "technique-owners"},
		adjust:  adjustRelations,
		rebuild: rebuildRelations,
	}
}

func adjustRelations(job Job, reports []labels.Report, earlier models.Set) ([]byte, error) {
	base := earlier.Weights(models.Relations)
	result, err := train.Train(reports, job.Catalog, train.Options{Base: base, Entities: earlier.Weights(models.Entities)})
	if err != nil {
		return nil, err
	}
	return blend(relation.Decode, base, result.Weights, len(reports))
}

func rebuildRelations(job Job, own []labels.Report, earlier models.Set) (weights []byte, scores string, err error) {
	const preface = "# Scores of the relation model\n\nWritten by `dossier train --data`, from cross-validation on %d reports. [README.md](README.md) explains the tables.\n"
	reports, err := labelledReports(job.Public)
	if err != nil {
		return nil, "", err
	}
	reports = append(reports, own...)
	result, err := train.Train(reports, job.Catalog, train.Options{Entities: earlier.Weights(models.Entities)})
	if err != nil {
		return nil, "", err
	}
	return result.Weights, fmt.Sprintf(preface, len(reports)) + result.Validation.Markdown(), nil
}
