// Package kernel does the arithmetic of a transformer, in assembly where the CPU allows.
//
// A matrix has a row for each feature and a column for each token, so the lanes
// of a vector hold different tokens and never meet. That makes a token's result
// independent of its neighbours and of the width of the vectors. All sets also
// round alike, so they give the same numbers, bit for bit (but for the sign of a zero).
//
// A routine that is given a number of columns may work on more, up to [Width].
package kernel

//go:generate go run -C gen .

import "math"

const (
	// Width is the most tokens that a matrix holds.
	Width = 128
	// Panel is the number of rows that are computed together. Sizes are multiples of it.
	Panel = 8

	// MaxInputs is the most that a linear layer has. It bounds scratch memory, and keeps sums of products within 32 bits.
	MaxInputs = 4096

	// slack lets a vector start at the last token, and keeps rows from sharing cache sets.
	slack = 16
)

// A Row holds one feature of each token.
type Row [Width + slack]float32

// A Set is the routines for one instruction set. Its methods panic if sizes
// disagree, so that the assembly, which checks nothing, stays within its arguments.
type Set struct {
	Name string

	quantise          func(codes []codeRow, r *ranges, src []Row, columns int)
	linear, linearAdd func(dst []Row, codes []codeRow, r *ranges, panels []byte, columns int)
	normalise         func(x []Row, params []byte, columns int, share, epsilon float32)
	gelu, softmax     func(x []Row, terms []float32, columns int, constant float32)
	score, mix        func(dst, a, b []Row, first, columns int)
}

// Sets returns the sets that this CPU can run, from the fastest to the portable one.
func Sets() []*Set { return append(accelerated(), newPortable()) }

// Quantise rounds src to 256 levels between each token's own extremes.
func (s *Set) Quantise(dst *Quantised, src []Row, columns int) {
	require(fits(src, columns) && len(src) == len(dst.codes)*group)
	s.quantise(dst.codes, &dst.ranges, src, columns)
}

// Linear sets dst to the weights times src, plus the biases. [LinearBytes] describes the weights.
func (s *Set) Linear(dst []Row, src *Quantised, weights []byte, columns int) {
	requireLinear(dst, src, weights, columns)
	s.linear(dst, src.codes, &src.ranges, weights, columns)
}

// LinearAdd adds to dst what [Set.Linear] would put there.
func (s *Set) LinearAdd(dst []Row, src *Quantised, weights []byte, columns int) {
	requireLinear(dst, src, weights, columns)
	s.linearAdd(dst, src.codes, &src.ranges, weights, columns)
}

// Normalise is layer normalisation. [NormBytes] describes the parameters.
func (s *Set) Normalise(x []Row, params []byte, epsilon float32, columns int) {
	require(fits(x, columns) && len(params) == NormBytes(len(x)))
	s.normalise(x, params, columns, 1/float32(len(x)), epsilon)
}

// GELU applies the Gaussian error linear unit, to within 0.0002.
func (s *Set) GELU(x []Row, columns int) {
	require(fits(x, columns))
	s.gelu(x, geluTerms[:], columns, geluLimit)
}

// Attend is one head of attention among the n tokens from first on. The rows of
// qkv are the queries, then the keys, then the values. It spoils up to 15 columns
// of dst after these tokens, so the texts of a matrix go from left to right.
func (s *Set) Attend(dst, qkv []Row, scratch *[Width]Row, first, n int) {
	depth := len(dst)
	require(fits(dst, n) && len(qkv) == 3*depth && first >= 0 && first <= Width-n)
	s.score(scratch[:(n+Panel-1)/Panel*Panel], qkv[:depth], qkv[depth:2*depth], first, n)
	s.softmax(scratch[:n], expTerms[:], n, float32(math.Log2E/math.Sqrt(float64(depth))))
	s.mix(dst, scratch[:n], qkv[2*depth:], first, n)
}

func fits(x []Row, columns int) bool {
	return len(x) > 0 && len(x)%Panel == 0 && columns > 0 && columns <= Width
}

func requireLinear(dst []Row, src *Quantised, weights []byte, columns int) {
	require(fits(dst, columns) && len(src.codes) > 0 && len(src.codes)*group%Panel == 0 && len(src.codes)*group <= MaxInputs)
	require(len(weights) == LinearBytes(len(dst), len(src.codes)*group))
}

func require(ok bool) {
	if !ok {
		panic("kernel: sizes disagree")
	}
}
