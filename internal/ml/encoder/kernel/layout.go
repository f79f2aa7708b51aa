package kernel

import (
	"encoding/binary"
	"math"
)

// Parameters stay little-endian bytes, of any alignment, so that an embedded file is used where it lies.

const (
	// group is the number of bytes that one lane multiplies at a time.
	group = 4

	// These are the offsets within a panel.
	sumsAt    = 0
	scalesAt  = 4 * Panel
	biasesAt  = 8 * Panel
	weightsAt = 12 * Panel
)

// LinearBytes returns the size of a linear layer, which has a panel for each
// eight outputs. A panel holds, as arrays by output, the sum of the weights
// (int32), their scale (float32) and the bias (float32); then, for each group of
// four inputs, each output's four weights (int8). Weights lie within ±64, where
// AVX2's 16-bit sums cannot saturate.
func LinearBytes(outputs, inputs int) int { return outputs / Panel * (weightsAt + Panel*inputs) }

// NormBytes returns the size of a layer normalisation: a gain and a bias (float32) for each feature in turn.
func NormBytes(features int) int { return 8 * features }

// Float returns the i-th float32 of data.
func Float(data []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
}

// Quantised is a matrix of bytes, in which a code stands for low + code × step.
type Quantised struct {
	ranges ranges
	codes  []codeRow
}

// NewQuantised returns a matrix for the given number of features.
func NewQuantised(features int) *Quantised {
	return &Quantised{codes: make([]codeRow, features/group)}
}

type (
	// A codeRow holds a group of features of each token.
	codeRow [Width + slack][group]uint8
	ranges  struct{ low, step Row }
)
