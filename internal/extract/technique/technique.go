// Package technique finds the ATT&CK tactics and techniques of a report: those
// that it states, by id or in its own table, and those that it only describes.
//
// Package classifier scores single sentences. This package chooses which ones
// count, and weighs their scores into findings.
package technique

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/models/techniques"
)

// Input is one report.
type Input struct {
	Doc     *intel.Document
	Outline outline.Outline
	// Rules holds the places of YARA, Sigma and Snort rules, in order.
	Rules []intel.Span
	// Known holds the vectors that an earlier analysis of this text left.
	Known intel.Meanings
	// Meanings, if set, receives the vectors of the sentences that were encoded on the way.
	Meanings *intel.Meanings
	// Opinion is a language model's, if one has read the report.
	Opinion Opinion
}

// An Extractor finds tactics and techniques. It is safe for concurrent use.
type Extractor struct {
	cat     *catalog.Catalog
	model   func() (*classifier.Model, error)
	version func() string
}

// New returns an extractor with the embedded model, which loads on first use.
func New(cat *catalog.Catalog) *Extractor { return NewWithWeights(cat, techniques.Weights()) }

// NewWithWeights is like [New] for another weights file, which the caller must not change.
func NewWithWeights(cat *catalog.Catalog, weights []byte) *Extractor {
	return &Extractor{
		cat: cat,
		model: sync.OnceValues(func() (*classifier.Model, error) {
			encoder, err := meaning.Embedded()
			if err != nil {
				return nil, err
			}
			model, err := classifier.Decode(weights, encoder)
			if err != nil {
				return nil, fmt.Errorf("loading the technique model: %w", err)
			}
			return model, nil
		}),
		version: sync.OnceValue(func() string {
			sum := sha256.Sum256(weights)
			return "blend-" + hex.EncodeToString(sum[:6])
		}),
	}
}

// Version identifies the model's weights, which in turn name their encoder.
func (e *Extractor) Version() string { return e.version() }

// A Result is what one report says in ATT&CK's terms.
type Result struct {
	// Tactics is in the order of ATT&CK's matrices, and Techniques in order of id. Both include those
	// that were set aside. Each kept technique has at least one of its tactics among the kept ones.
	Tactics    []intel.Tactic
	Techniques []intel.Technique
	// Uses is in the order of the text.
	Uses []Use
	// Foci finds the words of a sentence that speak most for some parent techniques.
	Foci func(sentence string, ids []string) []int
}

// Extract reads one report.
func (e *Extractor) Extract(in Input) (Result, error) {
	model, err := e.model()
	if err != nil {
		return Result{}, err
	}
	r, book := readReport(in), newLedger(in.Doc, e.cat.Attack())
	book.addStated(r)
	book.addNamed(r, e.cat)
	found := candidates(r, book.attack, model)
	tacticChances := book.addDescribed(in.Opinion.doubt(found), model)
	book.addSeen(in.Opinion.Seen)
	book.addImpliedTactics(tacticChances)
	return Result{book.tactics(), book.techniques(), book.uses(r, found, model, tacticChances), foci(model, book.attack)}, nil
}

// foci asks a model under the ids that it knows.
func foci(model *classifier.Model, attack *catalog.Attack) func(string, []string) []int {
	knows := func(id string) bool { return slices.Contains(model.Techniques.Labels, id) }
	return func(sentence string, ids []string) []int {
		labels := slices.Clone(ids)
		for i, id := range ids {
			if !knows(id) {
				former := attack.Formerly(id)
				if j := slices.IndexFunc(former, knows); j >= 0 {
					labels[i] = former[j]
				}
			}
		}
		return model.Foci(sentence, labels)
	}
}

// Candidates returns all that a model sees in a report, however unlikely. Training fits the confidences on them.
func Candidates(in Input, attack *catalog.Attack, model *classifier.Model) []Candidate {
	return candidates(readReport(in), attack, model)
}
