// Package bagnet is a network that answers several questions about a bag of hashed features at once.
//
// Each feature has a vector, and the hidden units are their rectified sum. Each question is a softmax over those
// units, so the questions share what they learn. A context, such as who gave a label, shifts the units and the answers.
package bagnet

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/neural"
)

// A Shape is the size of a network.
type Shape struct {
	// Units is a multiple of 8, up to 64.
	Units, Contexts int
	// Heads holds the number of classes of each question.
	Heads []int
}

// start returns where a head's classes begin among the outputs. That of len(Heads) is their number.
func (s Shape) start(head int) (at int) {
	for _, classes := range s.Heads[:head] {
		at += classes
	}
	return at
}

// A Network is safe for concurrent use.
type Network struct {
	shape Shape
	index index
	// codes holds a vector for each row of the index, in multiples of step. Its bytes are signed.
	codes     []uint8
	step      float32
	strengths []uint8
	top
}

// top holds the weights above the features' vectors.
type top struct {
	// outputs has a row for each hidden unit, so that silent units cost nothing.
	outputs neural.Matrix
	// These have a row for each context.
	unitBias, outputBias neural.Matrix
}

func newTop(s Shape) top {
	outputs := s.start(len(s.Heads))
	return top{neural.NewMatrix(s.Units, outputs), neural.NewMatrix(s.Contexts, s.Units), neural.NewMatrix(s.Contexts, outputs)}
}

// score adds to the scores of the outputs from the first on. Taking four awake units at a time spares loads and stores.
func (t top) score(scores, units []float32, first int) {
	var values [4]float32
	var rows [4][]float32
	held := 0
	for u, value := range units {
		if value <= 0 {
			continue
		}
		values[held], rows[held] = value, t.outputs.Row(u)[first:][:len(scores)]
		if held++; held == len(rows) {
			held = 0
			addFour(scores, values, rows)
		}
	}
	for i := range held {
		neural.AddScaled(scores, values[i], rows[i])
	}
}

func addFour(y []float32, values [4]float32, rows [4][]float32) {
	p, q, r, s := values[0], values[1], values[2], values[3]
	a, b, c, d := rows[0][:len(y)], rows[1][:len(y)], rows[2][:len(y)], rows[3][:len(y)]
	for i := range y {
		y[i] += (p*a[i] + q*b[i]) + (r*c[i] + s*d[i])
	}
}

// sumScale keeps the sums of short and long bags alike in size.
func sumScale(features int) float32 { return float32(1 / math.Sqrt(float64(features+10))) }

// A Pass is the network's reading of one bag.
type Pass struct {
	network *Network
	// rows holds each known feature once, and places where in the bag it first stood.
	rows, places  []int32
	units, scores []float32
}

// A Mix is the contexts in which some heads are asked.
type Mix struct {
	// Heads is how many heads it serves, after those of the mixes before it.
	Heads int
	// Shares has one for each context. They add up to 1.
	Shares []float32
}

// Run reads a bag. The mixes serve all of the heads. Repeated and unknown features count for nothing.
func (n *Network) Run(features []uint32, mixes ...Mix) *Pass {
	p := &Pass{network: n, units: make([]float32, n.shape.Units), scores: make([]float32, n.outputs.Columns)}
	p.rows, p.places = n.index.find(features)
	p.pool()
	var pooled [maxUnits]float32
	copy(pooled[:], p.units)
	// The first mix comes last, as the units that stay awake are those that Reasons follows.
	head := len(n.shape.Heads)
	for _, mix := range slices.Backward(mixes) {
		first, end := n.shape.start(head-mix.Heads), n.shape.start(head)
		head -= mix.Heads
		copy(p.units, pooled[:])
		for c, share := range mix.Shares {
			if share != 0 {
				neural.AddScaled(p.units, share, n.unitBias.Row(c))
				neural.AddScaled(p.scores[first:end], share, n.outputBias.Row(c)[first:end])
			}
		}
		n.score(p.scores[first:end], p.units, first)
	}
	for head := range n.shape.Heads {
		softmax(p.Chances(head))
	}
	return p
}

func (n *Network) vector(row int32) []uint8 {
	return n.codes[int(row)*n.shape.Units:][:n.shape.Units]
}

// pool sums the vectors eight bytes at a time, as unsigned numbers in lanes of 16 bits, which hold the sum of 256.
func (p *Pass) pool() {
	const offset = 128
	n := p.network
	scale := n.step * sumScale(len(p.rows))
	for rows := range slices.Chunk(p.rows, 256) {
		for first := 0; first < len(p.units); first += 8 {
			even, odd := sumWords(n.codes[first:], rows, len(p.units))
			for i, units := 0, p.units[first:][:8]; i < len(units); i, even, odd = i+2, even>>16, odd>>16 {
				units[i] += scale * float32(int(uint16(even))-offset*len(rows))
				units[i+1] += scale * float32(int(uint16(odd))-offset*len(rows))
			}
		}
	}
}

// sumWords sums the first eight bytes of some rows: the even ones and the odd ones. In so short a loop, many rows come from memory at once.
func sumWords(codes []uint8, rows []int32, stride int) (even, odd uint64) {
	const signs, evens = 0x8080808080808080, 0x00ff00ff00ff00ff
	for _, row := range rows {
		at := int(row) * stride
		word := binary.LittleEndian.Uint64(codes[at:at+8:at+8]) ^ signs
		even += word & evens
		odd += word >> 8 & evens
	}
	return even, odd
}

// softmax gives a chance of 0 to the classes that are far behind, as most are.
func softmax(scores []float32) {
	const negligible = -6
	top, sum := scores[0], float32(0)
	for _, s := range scores {
		if s > top {
			top = s
		}
	}
	for i, s := range scores {
		if scores[i] = 0; s-top > negligible {
			scores[i] = float32(math.Exp(float64(s - top)))
			sum += scores[i]
		}
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// Chances returns the probability of each class of a head.
func (p *Pass) Chances(head int) []float32 {
	return p.scores[p.network.shape.start(head):][:p.network.shape.Heads[head]]
}
