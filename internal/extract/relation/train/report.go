package train

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/indicator"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/extract/victim"
	"github.com/dossier-cti/dossier/internal/labels"
)

// A report is labels, beside what the earlier stages find in their text. Learning
// from those findings, and not from perfect ones, prepares the classifiers for their faults.
type report struct {
	gold
	in    relation.Input
	cast  *cast.Cast
	pairs []*pair.Pair
	cases []*pairCase
	fold  int
}

func read(reports []labels.Report, cat *catalog.Catalog, entityWeights []byte) ([]*report, error) {
	entities := entity.New(cat)
	if entityWeights != nil {
		entities = entity.NewWithWeights(cat, entityWeights)
	}
	var read []*report
	for _, r := range reports {
		if r.Countries == nil && r.Sectors == nil && r.Regions == nil && r.Systems == nil && r.Relations == nil && r.Owners == nil {
			continue
		}
		if r.Text == "" {
			return nil, fmt.Errorf("the report %q has no text", r.ID)
		}
		doc, moved := r.Document(cat)
		in, err := earlierFindings(doc, cat, entities)
		if err != nil {
			return nil, fmt.Errorf("the report %q: %w", r.ID, err)
		}
		read = append(read, &report{gold: gold{moved, cat}, in: in, fold: len(read) % folds})
	}
	return read, nil
}

func earlierFindings(doc *intel.Document, cat *catalog.Catalog, entities *entity.Extractor) (in relation.Input, err error) {
	if in.Input, err = entity.NewInput(doc); err != nil {
		return in, err
	}
	threats, err := entities.Threats(in.Input)
	victim.ExcuseOrganisations(doc, threats)
	in.Entities = slices.Concat(threats, entity.Vulnerabilities(in.Input))
	in.Observables = indicator.Extract(indicator.Input{Doc: doc, Outline: in.Outline, Heads: outline.HeadsOf(doc), Matches: in.Values, Rules: in.Rules}, cat)
	return in, err
}

func (r *report) assemble(victims victim.Model, cat *catalog.Catalog) {
	r.cast = cast.New(r.in.Input, slices.Concat(r.in.Entities, victims.Find(r.in.Input, cat, r.in.Entities)), r.in.Observables)
}
