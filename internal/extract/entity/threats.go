package entity

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/entity/relevance"
	"github.com/dossier-cti/dossier/internal/prose"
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

// Version identifies the weights.
func (e *Extractor) Version() string { return e.version() }

// Threats returns the malware, tools, actors, campaigns and victim organisations, the weightiest first.
func (e *Extractor) Threats(in Input) ([]Found, error) {
	model, err := e.model()
	if err != nil {
		return nil, err
	}
	return model.Threats(in.Text(e.catalog)), nil
}

// likely is the chance from which an entity is kept, and from which an alias, or what is set aside, is taken for a name at all.
const likely = 0.5

// Threats runs every stage over a text.
func (m *Model) Threats(t *mention.Text) []Found {
	groups := coref.Groups(t, t.Classify(t.Candidates(m.Tagger), m.Kinds), m.Pairs)
	chances, weights := m.Weigh(t, groups)
	references := coref.Resolve(t, groups, weights, m.References)
	var found []Found
	for i, g := range groups {
		if chances[i] < likely && relevance.Chance(g) < likely {
			continue
		}
		f := describe(t, g)
		f.Confidence, f.Weight, f.References = min(math.Round(100*chances[i])/100, 0.99), weights[i], references[i]
		if weights[i] == 0 {
			f.SetAside = onlyInClutter
		} else if chances[i] < likely {
			f.SetAside = "named only in passing, as background or comparison"
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(b.Weight, a.Weight) })
	return found
}

// Weigh returns the chance that the report is about each group, and how much of it is.
func (m *Model) Weigh(t *mention.Text, groups []*coref.Group) (chances, weights []float64) {
	for i, features := range relevance.Features(t, groups) {
		chances = append(chances, m.Relevance.Probability(features))
		weights = append(weights, chances[i]*relevance.Prominence(t, groups[i]))
	}
	return chances, weights
}

// describe gives a group its names, evidence and place in ATT&CK.
func describe(t *mention.Text, g *coref.Group) Found {
	f := Found{Entity: intel.Entity{Kind: g.Kind().Entity()}}
	f.Method = "name-tagger"
	var spellings []string
	seen := map[string]bool{}
	for i, n := range g.Names {
		if i > 0 && n.Chance < min(likely, g.Names[0].Chance) {
			continue
		}
		for _, spelling := range t.Spellings(n) {
			if key := prose.Key(spelling); !seen[key] {
				seen[key], spellings = true, append(spellings, spelling)
			}
		}
		if entry := n.Entry(); entry != nil {
			f.Method = "catalogue-name"
			if ref, ok := t.Catalog.Attack().Ref(entry.AttackID); ok && f.Attack == nil {
				f.Attack = &ref
			}
		}
	}
	if f.Name = spellings[0]; len(spellings) > 1 {
		f.Aliases = spellings[1:]
	}
	for _, m := range g.Mentions {
		f.Mentions = append(f.Mentions, t.Span(m.Range))
	}
	f.cite(t.Doc)
	return f
}
