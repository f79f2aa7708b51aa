package relation

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/extract/victim"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Model is the classifiers for victims and relations.
type Model struct {
	Victims victim.Model
	// Verb says which of [pair.Verbs] a sentence states. The others answer yes or no: whether a sentence states
	// a relation, whether the report does, whether a hedge bears on it, and whether a threat owns a passage.
	Statement, Pair, Verb, Hedge, Owner *maxent.Model
}

// magic opens a weights file. Its number changes when features do, as older weights would then mislead.
const magic = "dossier relations 2\n"

// Encode returns the weights file.
func (m *Model) Encode() []byte {
	data := []byte(magic)
	for _, part := range []*maxent.Model{m.Victims.Mention, m.Victims.Verdict, m.Statement, m.Pair, m.Verb, m.Hedge, m.Owner} {
		data = part.Append(data)
	}
	return data
}

// Decode reads a weights file.
func Decode(weights []byte) (*Model, error) {
	data, ok := bytes.CutPrefix(weights, []byte(magic))
	if !ok {
		return nil, errors.New("the relation model is not one for this version of Dossier; train it again")
	}
	r := wire.NewReader(data)
	m := &Model{
		victim.Model{Mention: maxent.Read(r, victim.Roles), Verdict: maxent.Read(r, victim.Roles)},
		maxent.Read(r, 2), maxent.Read(r, 2), maxent.Read(r, len(pair.Verbs())), maxent.Read(r, 2), maxent.Read(r, 2),
	}
	if err := r.Close(); err != nil {
		return nil, fmt.Errorf("the relation model: %w", err)
	}
	return m, nil
}
