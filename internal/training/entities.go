package training

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/entity/train"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/models"
	modellabelled "github.com/dossier-cti/dossier/training/labels"
)

func entityTrainer() trainer {
	return trainer{
		name: models.Entities,
		teaches: func(r labels.Report) bool {
			return slices.ContainsFunc(labels.Kinds(), func(kind intel.EntityKind) bool { return r.Threats(kind).About != nil })
		},
		needs:   `"malware", "actors", "tools", "campaigns" or "organisations" in labels that are not weak`,
		types:   []string{"malware", "tools", "actors", "campaigns", "organisations", "aliases"},
		adjust:  adjustEntities,
		rebuild: rebuildEntities,
	}
}

func adjustEntities(job Job, reports []labels.Report, earlier models.Set) ([]byte, error) {
	full, weak := byStrength(reports)
	base := earlier.Weights(models.Entities)
	result, err := train.Train(full, job.Catalog, train.Options{Base: base, Weak: weak})
	if err != nil {
		return nil, err
	}
	return blend(entity.Decode, base, result.Weights, len(full))
}

func byStrength(reports []labels.Report) (full, weak []labels.Report) {
	for _, r := range reports {
		if r.Weak {
			weak = append(weak, r)
		} else {
			full = append(full, r)
		}
	}
	return full, weak
}

// labelledReports returns the model-labelled reports that the embedded models of entities and relations learn from.
func labelledReports(public fs.FS) ([]labels.Report, error) {
	reports, err := labels.Read(strings.NewReader(modellabelled.Entities()))
	if err == nil {
		err = labels.Resolve(reports, public)
	}
	if err != nil {
		return nil, err
	}
	return train.WithoutMeasured(public, reports)
}

func rebuildEntities(job Job, own []labels.Report, _ models.Set) (weights []byte, scores string, err error) {
	reports, err := labelledReports(job.Public)
	if err != nil {
		return nil, "", err
	}
	full, ownWeak := byStrength(own)
	reports = append(reports, full...)
	weak, err := train.ReadPublic(job.Public, reports)
	if err != nil {
		return nil, "", err
	}
	result, err := train.Train(reports, job.Catalog, train.Options{Weak: append(weak, ownWeak...)})
	if err != nil {
		return nil, "", err
	}
	scores = "# Scores of the entity model\n\nWritten by `dossier train --data`. [README.md](README.md) explains the rows.\n" + result.Validation.Table("Cross-validation")
	for _, set := range []string{"reports-dev", "ladder-dev"} {
		measured, err := labels.ReadSet[labels.Report](job.Public, "entities/"+set)
		if err != nil {
			return nil, "", err
		}
		m, err := train.Measure(result.Weights, measured, job.Catalog)
		if err != nil {
			return nil, "", err
		}
		scores += m.Table(set)
	}
	return result.Weights, scores, nil
}
