package bagnet

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/wire"
)

const red, blue, round = 100, 101, 102

var shape = Shape{Units: 16, Contexts: 2, Heads: []int{2, 2}}

// train teaches the colour to the first head. The second says whether a bag is round, but context 1 always says no.
func train() *Network {
	random := rand.New(rand.NewPCG(1, 2))
	var examples []Example
	for range 600 {
		colour, isRound, context := random.IntN(2), random.IntN(2), random.IntN(2)
		features := []uint32{random.Uint32N(20), random.Uint32N(20), uint32(red + colour)}
		if isRound == 1 {
			features = append(features, round)
		}
		examples = append(examples, Example{features, context, [][]int{{colour}, {isRound * (1 - context)}}, 1})
	}
	return Train(examples, shape, Settings{Features: 50, Epochs: 10, Rate: 0.05, FeatureRate: 1, Damping: 1, HeadWeights: []float32{1, 1}})
}

func TestAnswersFollowFeaturesAndContext(t *testing.T) {
	n, bag := train(), []uint32{3, 999, blue, 7, 3, round}
	pass := n.Run(bag, Mix{2, []float32{1, 0}})
	if pass.Chances(0)[1] < 0.9 || pass.Chances(1)[1] < 0.9 {
		t.Errorf("blue %v, round %v", pass.Chances(0), pass.Chances(1))
	}
	if got := pass.Reasons([]Answer{{0, 1}, {1, 1}}, 2); !slices.Equal(got, []int{2, 5}) {
		t.Errorf("the reasons stand at %v", got)
	}
	if chances := n.Run(bag, Mix{2, []float32{0, 1}}).Chances(1); chances[1] > 0.1 {
		t.Errorf("the other context gives %v", chances)
	}
	if apart := n.Run(bag, Mix{1, []float32{1, 0}}, Mix{1, []float32{0, 1}}); !slices.Equal(apart.Chances(0), pass.Chances(0)) || apart.Chances(1)[1] > 0.1 {
		t.Errorf("a context for each head gives %v and %v", apart.Chances(0), apart.Chances(1))
	}
	if got := n.Run(nil, Mix{2, []float32{1, 0}}).Reasons([]Answer{{0, 1}}, 2); got[0] != -1 {
		t.Errorf("an empty bag has the reason %v", got)
	}
}

func TestTrainingRepeatsAndIsStored(t *testing.T) {
	data := train().Append(nil)
	r := wire.NewReader(train().Append(nil))
	if n := Read(r, shape); r.Close() != nil || !bytes.Equal(n.Append(nil), data) {
		t.Error("the weights differ")
	}
	r = wire.NewReader(data)
	if Read(r, Shape{Units: 16, Contexts: 2, Heads: []int{2, 3}}); r.Close() == nil {
		t.Error("weights of another shape were read")
	}
}
