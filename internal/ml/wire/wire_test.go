package wire_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/internal/ml/wire"
)

func TestArraysComeBackAndCutDataIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small, large := rapid.SliceOf(rapid.Int8()).Draw(t, "small"), rapid.SliceOf(rapid.Float32()).Draw(t, "large")
		data := wire.Append(wire.Append(nil, small), large)
		r := wire.NewReader(data)
		if !slices.Equal(wire.Read[int8](r), small) || !slices.Equal(wire.Read[float32](r), large) || r.Close() != nil {
			t.Fatal("the arrays changed")
		}
		for _, damaged := range [][]byte{data[:rapid.IntRange(0, len(data)-1).Draw(t, "cut")], append(data, 0)} {
			r = wire.NewReader(damaged)
			wire.Read[int8](r)
			wire.Read[float32](r)
			if err := r.Close(); !errors.Is(err, wire.ErrDamaged) {
				t.Fatalf("%d of %d bytes: error %v", len(damaged), len(data), err)
			}
		}
	})
}
