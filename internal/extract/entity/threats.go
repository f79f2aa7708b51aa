package entity

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/entity/relevance"
	"github.com/dossier-cti/dossier/models/entities"
)

// An Extractor finds named threats and victim organisations. It is safe for concurrent use, and loads its model when first used.
type Extractor struct {
	catalog *catalog.Catalog
	model   func() (*Model, error)
	version func() string
}

// New returns an extractor with the embedded model.
func New(cat *catalog.Catalog) *Extractor { return NewWithWeights(cat, entities.Weights()) }

// NewWithWeights returns an extractor with the model in a weights file.
func NewWithWeights(cat *catalog.Catalog, weights []byte) *Extractor {
	return &Extractor{
		catalog: cat,
		model:   sync.OnceValues(func() (*Model, error) { return Decode(weights) }),
		version: sync.OnceValue(func() string { return fmt.Sprintf("crf-%.6x", sha256.Sum256(weights)) }),
	}
}

// Knowing returns an extractor with the same model that also knows some entries.
func (e *Extractor) Knowing(own []catalog.Entry) *Extractor {
	if len(own) == 0 {
		return e
	}
	return &Extractor{e.catalog.WithOwn(own), e.model, e.version}
}

// Version identifies the weights.
func (e *Extractor) Version() string { return e.version() }

// Threats returns the malware, tools, actors, campaigns and victim organisations, the weightiest first.
func (e *Extractor) Threats(in Input) ([]Found, error) {
	model, err := e.model()
	if err != nil {
		return nil, err
	}
	return model.Threats(in.Text(e.catalog))
}

// MaxNames bounds the memory that a report can take. The whole catalogue has a quarter as many.
const MaxNames = 50_000

// likely is the chance from which an entity is kept, and from which an alias or an
// uncatalogued name that is set aside is taken for a name at all.
const likely = 0.5

const inPassing = "named only in passing, as background or comparison"

// Threats runs every stage over a text.
func (m *Model) Threats(t *mention.Text) ([]Found, error) {
	candidates := t.Candidates(m.Tagger)
	if len(candidates) > MaxNames {
		return nil, fmt.Errorf("holds more than the limit of %d different names; split it", MaxNames)
	}
	groups := coref.Groups(t, t.Classify(candidates, m.Kinds), m.Pairs)
	chances, weights := m.Weigh(t, groups)
	references := coref.Resolve(t, groups, weights, m.References)
	subject := mainSoftware(groups, weights)
	var found []Found
	for i, g := range groups {
		if chances[i] < likely && relevance.Chance(g) < likely && g.Names[0].Entry() == nil {
			continue
		}
		f := describe(t, g)
		f.Confidence, f.Weight, f.References = min(math.Round(100*chances[i])/100, 0.99), weights[i], references[i]
		switch {
		case weights[i] == 0:
			f.SetAside = onlyInClutter
		case chances[i] < likely && g.Kind() == mention.Organisation:
			f.SetAside = "named, but not as a victim"
		case chances[i] < likely:
			f.SetAside = inPassing
		case g.Names[0].IsClass() && i != subject:
			f.SetAside = "an antivirus product's name for a whole class of malware"
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(b.Weight, a.Weight) })
	return found, nil
}

// mainSoftware returns the index of the weightiest malware or tool, or -1. A class counts for less, as reports repeat it with each family.
func mainSoftware(groups []*coref.Group, weights []float64) int {
	best, most := -1, 0.0
	for i, g := range groups {
		weight := weights[i]
		if g.Names[0].IsClass() {
			weight /= 2
		}
		if g.Kind().Family() == mention.Malware && weight > most {
			best, most = i, weight
		}
	}
	return best
}

// Weigh returns the chance that the report is about each group, and how much of it is.
func (m *Model) Weigh(t *mention.Text, groups []*coref.Group) (chances, weights []float64) {
	// An aside's chance is bounded, since in a short report the model takes almost any name for the subject.
	const mostForAside = 0.2
	asides := relevance.Asides(t, groups)
	for i, features := range relevance.Features(t, groups) {
		if chances = append(chances, m.Relevance.Probability(features)); asides[i] {
			chances[i] = min(chances[i], mostForAside)
		}
		weights = append(weights, chances[i]*relevance.Prominence(t, groups[i]))
	}
	return chances, weights
}
