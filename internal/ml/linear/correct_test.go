package linear

import (
	"math"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/sparse"
)

func TestCorrectMovesOnlyWhatIsAsked(t *testing.T) {
	column := Classifier{Weights: []float32{1, -1, 0, 0.5}, Bias: -1}.Prune(0.01)
	asked, held, apart := sparse.Vector{{Index: 1, Value: 0.6}, {Index: 2, Value: 0.8}}, sparse.Vector{{Index: 1, Value: 1}}, sparse.Vector{{Index: 3, Value: 1}}
	m := Pack([]Column{column, column}, 4).Correct(0.01, func(class int) []Correction {
		return []Correction{{asked, float32(2 * class), 1000}, {held, 0, 1000}}
	})
	for _, c := range []struct {
		x    sparse.Vector
		want [2]float32
	}{{asked, [2]float32{-1.6, 0.4}}, {held, [2]float32{-2, -2}}, {apart, [2]float32{-0.5, -0.5}}} {
		var got [2]float32
		if m.Margins(c.x, got[:]); math.Abs(float64(got[0]-c.want[0])) > 0.01 || math.Abs(float64(got[1]-c.want[1])) > 0.1 {
			t.Errorf("%v has the margins %v, want %v", c.x, got, c.want)
		}
	}
}
