package relation

import (
	"bytes"
	"testing"

	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/extract/victim"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/models/relations"
)

func TestTheEmbeddedWeightsSurviveDecoding(t *testing.T) {
	weights := relations.Weights()
	model, err := Decode(weights)
	if err != nil || !bytes.Equal(model.Encode(), weights) {
		t.Fatal("no round trip", err)
	}
	for _, damaged := range [][]byte{nil, weights[1:], weights[:len(weights)-1], append(bytes.Clone(weights), 0)} {
		if _, err := Decode(damaged); err == nil {
			t.Errorf("%d bytes were accepted", len(damaged))
		}
	}
}

func FuzzDecode(f *testing.F) {
	small := func(classes int) *maxent.Model {
		return maxent.NewModel(classes, []uint32{7}, make([]float32, 2*classes))
	}
	victims := victim.Model{Mention: small(victim.Roles), Verdict: small(victim.Roles)}
	f.Add((&Model{victims, small(2), small(2), small(len(pair.Verbs())), small(2), small(2)}).Encode())
	f.Fuzz(func(t *testing.T, weights []byte) {
		if model, err := Decode(weights); err == nil && !bytes.Equal(model.Encode(), weights) {
			t.Error("what was decoded encodes differently")
		}
	})
}
