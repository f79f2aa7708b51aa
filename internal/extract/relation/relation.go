// Package relation finds a report's victims and joins its findings: who uses what, against whom, and what shows it.
//
// One classifier reads each sentence that may state a relation, and a second weighs
// them into a verdict for the whole report. A third gives techniques and indicators
// to their owners. Packages cast, pair, owner and hedge say what the classifiers see.
package relation

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/models/relations"
)

// Input is a document with its findings so far. Those that were set aside get no relations.
type Input struct {
	entity.Input
	// Entities has the weightiest threats first.
	Entities    []entity.Found
	Observables []intel.Observable
	Techniques  []intel.Technique
	// Victims amends those that are found here.
	Victims []entity.Found
}

// An Extractor finds victims and relations. It is safe for concurrent use, and loads its model when first used.
type Extractor struct {
	catalog *catalog.Catalog
	model   func() (*Model, error)
	version func() string
}

// New returns an extractor with the embedded model.
func New(cat *catalog.Catalog) *Extractor { return NewWithWeights(cat, relations.Weights()) }

// NewWithWeights returns an extractor with the model in a weights file, which the caller must not change.
func NewWithWeights(cat *catalog.Catalog, weights []byte) *Extractor {
	return &Extractor{
		catalog: cat,
		model:   sync.OnceValues(func() (*Model, error) { return Decode(weights) }),
		version: sync.OnceValue(func() string { return fmt.Sprintf("maxent-%.6x", sha256.Sum256(weights)) }),
	}
}

// Version identifies the weights.
func (e *Extractor) Version() string { return e.version() }

// leastConfidence drops a relation that passed each classifier narrowly, as the doubts about it and its ends add up.
const leastConfidence = 0.2

// Extract returns the places, sectors and systems, kept or set aside, and the relations among all the findings.
func (e *Extractor) Extract(in Input) ([]entity.Found, []intel.Relation, error) {
	model, err := e.model()
	if err != nil {
		return nil, nil, err
	}
	victims := in.Amend(model.Victims.Find(in.Input, e.catalog, in.Entities), in.Victims)
	c := cast.New(in.Input, slices.Concat(in.Entities, victims), in.Observables)
	techniques := intel.Kept(in.Techniques)
	found := slices.Concat(model.stated(c), model.techniques(c, techniques), model.indicators(c, in.Observables))
	found = slices.DeleteFunc(found, func(r intel.Relation) bool { return r.Confidence < leastConfidence })
	found = append(found, mitigations(in.Entities, techniques, e.catalog.Attack())...)
	// An origin is of use only as someone's origin. Without that, the country that was set aside tells all.
	victims = slices.DeleteFunc(victims, func(v entity.Found) bool {
		return v.Kind == intel.Origin && !slices.ContainsFunc(found, func(r intel.Relation) bool { return r.Target == v.ID })
	})
	return victims, found, nil
}

// Link returns a relation with its id.
func Link(source string, verb intel.RelationType, target string, finding intel.Finding, firmness intel.Firmness) intel.Relation {
	finding.ID = intel.FindingID("relation", source, string(verb), target)
	return intel.Relation{Finding: finding, Source: source, Type: verb, Target: target, Firmness: firmness}
}
