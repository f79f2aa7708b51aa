package entity

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/crf"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Model is the trained stages, in the order in which they run.
type Model struct {
	Tagger *crf.Model
	// Kinds says what a name stands for. The others answer yes or no: whether two names are one
	// thing's, whether the report is about an entity, and whether a reference means it.
	Kinds, Pairs, Relevance, References *maxent.Model
}

// magic opens a weights file. Its number changes when features do, as older weights would then mislead.
const magic = "dossier entities 2\n"

// Encode returns the weights file.
func (m *Model) Encode() []byte {
	return m.References.Append(m.Relevance.Append(m.Pairs.Append(m.Kinds.Append(m.Tagger.Append([]byte(magic))))))
}

// Decode reads a weights file.
func Decode(weights []byte) (*Model, error) {
	data, ok := bytes.CutPrefix(weights, []byte(magic))
	if !ok {
		return nil, errors.New("the entity model is not one for this version of Dossier; train it again")
	}
	r := wire.NewReader(data)
	m := &Model{crf.Read(r, mention.Labels), maxent.Read(r, mention.Kinds), maxent.Read(r, 2), maxent.Read(r, 2), maxent.Read(r, 2)}
	if err := r.Close(); err != nil {
		return nil, fmt.Errorf("the entity model: %w", err)
	}
	return m, nil
}
