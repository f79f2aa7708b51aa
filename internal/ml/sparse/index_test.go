package sparse

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAnIndexFindsWhatASearchWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfDistinct(rapid.Uint32(), rapid.ID).Draw(t, "ids")
		asked := append(rapid.SliceOf(rapid.Uint32()).Draw(t, "others"), ids...)
		x := NewIndex(ids)
		for i, place := range x.Places(asked) {
			if want := slices.Index(ids, asked[i]); int(place) != want || x.Place(asked[i]) != want {
				t.Fatalf("%d is at %d and %d, want %d", asked[i], place, x.Place(asked[i]), want)
			}
		}
	})
}
