package kernel

import (
	"encoding/binary"
	"math"
)

// The portable routines define what the assembly computes. A conversion of a
// product to float32 keeps the compiler from fusing it with the sum that follows.

func newPortable() *Set {
	return &Set{
		Name:     "portable",
		quantise: quantise,
		linear: func(dst []Row, codes []codeRow, r *ranges, panels []byte, columns int) {
			clear(dst)
			linearAdd(dst, codes, r, panels, columns)
		},
		linearAdd: linearAdd,
		normalise: normalise,
		gelu:      gelu,
		score:     score,
		softmax:   softmax,
		mix:       mix,
	}
}

func quantise(codes []codeRow, r *ranges, src []Row, columns int) {
	const levels, leastSpan = 255, 1e-12
	for c := range columns {
		low, high := src[0][c], src[0][c]
		for i := range src {
			low, high = min(low, src[i][c]), max(high, src[i][c])
		}
		span := max(high-low, leastSpan)
		r.low[c], r.step[c] = low, span/levels
		inverse := levels / span
		for i := range src {
			codes[i/group][c][i%group] = uint8(math.RoundToEven(float64(float32((src[i][c] - low) * inverse))))
		}
	}
}

func linearAdd(dst []Row, codes []codeRow, r *ranges, panels []byte, columns int) {
	size := LinearBytes(Panel, len(codes)*group)
	for ; len(dst) > 0; dst, panels = dst[Panel:], panels[size:] {
		for pair := 0; pair < columns; pair += 2 {
			for o, products := range dotPair(codes, pair, panels[weightsAt:size]) {
				first := int32(products)
				sum := float32(int32(binary.LittleEndian.Uint32(panels[sumsAt+4*o:])))
				for i, product := range [2]int32{first, int32((products - int64(first)) >> 32)} {
					c := pair + i
					y := mulAdd(float32(product), r.step[c], r.low[c]*sum)
					dst[o][c] += mulAdd(y, Float(panels[scalesAt:], o), Float(panels[biasesAt:], o))
				}
			}
		}
	}
}

// dotPair multiplies a panel by two columns at once, one in each half of a 64-bit integer.
func dotPair(codes []codeRow, first int, weights []byte) (products [Panel]int64) {
	for g := range codes {
		a, b := &codes[g][first], &codes[g][first+1]
		x0, x1 := int64(a[0])|int64(b[0])<<32, int64(a[1])|int64(b[1])<<32
		x2, x3 := int64(a[2])|int64(b[2])<<32, int64(a[3])|int64(b[3])<<32
		w := (*[Panel * group]byte)(weights[g*Panel*group:])
		for o := range Panel {
			products[o] += x0*int64(int8(w[group*o])) + x1*int64(int8(w[group*o+1])) +
				x2*int64(int8(w[group*o+2])) + x3*int64(int8(w[group*o+3]))
		}
	}
	return products
}

func normalise(x []Row, params []byte, columns int, share, epsilon float32) {
	for c := range columns {
		var sum, squares float32
		for i := range x {
			sum += x[i][c]
		}
		mean := float32(sum * share)
		for i := range x {
			x[i][c] -= mean
			squares = mulAdd(x[i][c], x[i][c], squares)
		}
		inverse := 1 / float32(math.Sqrt(float64(mulAdd(squares, share, epsilon))))
		for i := range x {
			x[i][c] = mulAdd(x[i][c]*inverse, Float(params, 2*i), Float(params, 2*i+1))
		}
	}
}

func gelu(x []Row, terms []float32, columns int, limit float32) {
	for i := range x {
		for c, v := range x[i][:columns] {
			v = max(v, -limit)
			clamped := min(v, limit)
			x[i][c] = v * mulAdd(polynomial(clamped*clamped, terms), clamped, 0.5)
		}
	}
}

// score gives dst a row for each key and a column for each query.
func score(dst, queries, keys []Row, first, columns int) {
	for key := range dst {
		clear(dst[key][:columns])
		for i := range queries {
			addScaled(dst[key][:columns], queries[i][first:], keys[i][first+key])
		}
	}
}

// softmax works in powers of two, so scale includes the logarithm of e.
func softmax(x []Row, terms []float32, columns int, scale float32) {
	for c := range columns {
		top, sum := x[0][c], float32(0)
		for i := range x {
			top = max(top, x[i][c])
		}
		for i := range x {
			x[i][c] = exp2((x[i][c]-top)*scale, terms)
			sum += x[i][c]
		}
		for i := range x {
			x[i][c] *= 1 / sum
		}
	}
}

func mix(dst, shares, values []Row, first, columns int) {
	for i := range dst {
		out := dst[i][first : first+columns]
		clear(out)
		for key := range shares {
			addScaled(out, shares[key][:], values[i][first+key])
		}
	}
}

func addScaled(dst, src []float32, factor float32) {
	for i, v := range src[:len(dst)] {
		dst[i] = mulAdd(v, factor, dst[i])
	}
}
