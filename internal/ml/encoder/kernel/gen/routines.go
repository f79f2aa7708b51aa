package main

// These repeat the layout that package kernel defines.
const (
	laneBytes = 4
	lineBytes = 64
	rowBytes  = (128 + 16) * laneBytes
	panel     = 8 // outputs that are computed together
	group     = 4 // codes in a lane
	maxInputs = 4096

	geluTerms = 7
	expTerms  = 5
)

func routines() []routine {
	const linearParams = "dst []Row, codes []codeRow, r *ranges, panels []byte, columns int"
	return []routine{
		{"quantise", "codes []codeRow, r *ranges, src []Row, columns int", quantise},
		{"linear", linearParams, func(b *builder) { linear(b, false) }},
		{"linearAdd", linearParams, func(b *builder) { linear(b, true) }},
		{"normalise", "x []Row, params []byte, columns int, share, epsilon float32", normalise},
		{"gelu", "x []Row, terms []float32, columns int, limit float32", gelu},
		{"score", "dst, queries, keys []Row, first, columns int", score},
		{"softmax", "x []Row, terms []float32, columns int, scale float32", softmax},
		{"mix", "dst, shares, values []Row, first, columns int", mix},
	}
}

// strips runs body for each strip of n vectors across the columns, and moves the pointers along.
func (b *builder) strips(n int, pointers []word, body func()) {
	b.loop(b.value("columns"), n*b.shape().lanes, func() {
		body()
		for _, p := range pointers {
			b.advance(p, b.bytes(n))
		}
	})
}

// down runs body on each row of a strip of the named matrix, from top.
func (b *builder) down(matrix string, top word, body func(row word)) {
	b.scope(func() {
		row := b.copyOf(top)
		b.loop(b.length(matrix), 1, func() {
			body(row)
			b.advance(row, rowBytes)
		})
	})
}

// each loads n vectors of a row in turn, for body.
func (b *builder) each(n int, row word, body func(i int, v vec, at mem)) {
	b.scope(func() {
		v := b.vec()
		for i := range n {
			b.load(v, row.at(b.bytes(i)))
			body(i, v, row.at(b.bytes(i)))
		}
	})
}

// terms loads the coefficients of a polynomial, the highest first.
func (b *builder) terms(n int) []vec {
	terms, table := b.vecs(n), b.base("terms")
	for i, v := range terms {
		b.splat(v, table.at(i*laneBytes))
	}
	return terms
}

func (b *builder) polynomial(x vec, terms []vec) vec {
	y := b.vec()
	b.mulAdd(y, terms[0], x, terms[1])
	for _, term := range terms[2:] {
		b.mulAdd(y, y, x, term)
	}
	return y
}
