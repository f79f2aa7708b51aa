// Package infer reads a CVE's description with trained models: the products and versions that it affects,
// its CVSS metrics and weakness, what an attacker gains, and the ATT&CK techniques. models/cves has their card.
package infer

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/dossier-cti/dossier/internal/ml/wire"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/gain"
	"github.com/dossier-cti/dossier/internal/vuln/infer/product"
	"github.com/dossier-cti/dossier/internal/vuln/infer/rating"
	"github.com/dossier-cti/dossier/internal/vuln/infer/technique"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
	"github.com/dossier-cti/dossier/models/cves"
)

// signature changes with the features, as weights are of use only with those that they were trained on.
const signature = "dossier cves 2\n"

// A Model is a [vuln.Reader]. It is safe for concurrent use.
type Model struct {
	Ratings    *rating.Model
	Products   *product.Model
	Gains      *gain.Model
	Techniques *technique.Model
}

// Read returns what a description says.
func (m *Model) Read(description string) vuln.Reading {
	r, cues := m.Classify(description)
	r.Techniques = m.Techniques.Find(cues, r)
	r.Affected = affected(description, m.Products)
	return r
}

// Classify returns the metrics, weakness and gains, and the cues from which the techniques follow.
func (m *Model) Classify(description string) (r vuln.Reading, cues wording.Cues) {
	bag := wording.Read(description)
	cues = bag.Cues()
	r.Metrics, r.CWE = m.Ratings.Rate(description, bag)
	r.Gains = m.Gains.Find(cues)
	return r, cues
}

// Encode returns the weights file.
func (m *Model) Encode() []byte {
	return m.Techniques.Append(m.Gains.Append(m.Products.Append(m.Ratings.Append([]byte(signature)))))
}

// Decode reads a weights file.
func Decode(data []byte) (*Model, error) {
	data, signed := bytes.CutPrefix(data, []byte(signature))
	r := wire.NewReader(data)
	r.Require(signed)
	m := &Model{rating.Read(r), product.Read(r), gain.Read(r), technique.Read(r)}
	if err := r.Close(); err != nil {
		return nil, fmt.Errorf("the CVE models: %w", err)
	}
	return m, nil
}

// Embedded returns a reader with the shipped weights, which it loads for the first description.
func Embedded() vuln.Reader {
	return lazy(sync.OnceValue(func() *Model {
		m, err := Decode(cves.Weights())
		if err != nil {
			panic(err) // The tests load the same bytes.
		}
		return m
	}))
}

type lazy func() *Model

func (l lazy) Read(description string) vuln.Reading { return l().Read(description) }
