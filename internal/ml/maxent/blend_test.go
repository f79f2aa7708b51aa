package maxent

import (
	"slices"
	"testing"
)

func TestTowardsMatchesFeaturesByID(t *testing.T) {
	from, to := NewModel(2, []uint32{7, 8}, []float32{4, 0, 8, 8, 0, 4}), NewModel(2, []uint32{9, 7}, []float32{0, 4, 4, -4, 0, 16})
	ids, weights := from.Towards(to, 0.25).Weights()
	if !slices.Equal(ids, []uint32{7, 8, 9}) || !slices.Equal(weights, []float32{3, 1, 6, 10, 0, 3, 1, -1}) {
		t.Errorf("got %v and %v", ids, weights)
	}
}
