// Package classifier scores sentences for ATT&CK's tactics and techniques with
// linear models over TF-IDF terms. It knows nothing of reports: package technique
// chooses the sentences and weighs their scores, and package train fits the weights.
package classifier

import (
	"bytes"
	"errors"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/tfidf"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Model is a vocabulary and three sets of classifiers. It is safe for concurrent use.
type Model struct {
	Vocabulary *tfidf.Vocabulary
	// Techniques holds parent techniques, each of which covers its sub-techniques.
	Techniques Head
	// SubTechniques tells each from its siblings, in a sentence that describes their parent.
	SubTechniques Head
	Tactics       Head
	// TechniqueCurve and TacticCurve turn a report's [Support] for a label into a confidence.
	TechniqueCurve, TacticCurve calibrate.Curve
}

// A Head is one classifier for each of a list of ATT&CK ids.
type Head struct {
	Labels []string
	Matrix *linear.Matrix
}

// magic opens a weights file. Its number changes with the layout or the terms.
const magic = "dossier techniques 1\n"

// Encode returns the model as a weights file.
func (m *Model) Encode() []byte {
	data := m.Vocabulary.Append([]byte(magic))
	for _, head := range []Head{m.Techniques, m.SubTechniques, m.Tactics} {
		data = head.Matrix.Append(wire.Append(data, []byte(strings.Join(head.Labels, " "))))
	}
	return m.TacticCurve.Append(m.TechniqueCurve.Append(data))
}

// Decode reads a weights file.
func Decode(data []byte) (*Model, error) {
	data, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, errors.New("not a weights file of this version's technique model")
	}
	r := wire.NewReader(data)
	m := &Model{Vocabulary: tfidf.Read(r)}
	for _, head := range []*Head{&m.Techniques, &m.SubTechniques, &m.Tactics} {
		labels := string(wire.Read[byte](r))
		head.Labels, head.Matrix = strings.Fields(labels), linear.ReadMatrix(r, m.Vocabulary.Len())
		r.Require(len(head.Labels) == head.Matrix.Classes() && strings.Join(head.Labels, " ") == labels)
	}
	m.TechniqueCurve, m.TacticCurve = calibrate.Read(r, SupportSize), calibrate.Read(r, SupportSize)
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}
