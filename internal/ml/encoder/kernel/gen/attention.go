package main

func score(b *builder) {
	dst, queries, keys, first := b.base("dst"), b.base("queries"), b.base("keys"), b.value("first")
	b.advanceLanes(queries, first)
	b.advanceLanes(keys, first)
	product(b, dst, "queries", queries, keys, rowBytes, laneBytes)
}

func mix(b *builder) {
	dst, shares, values, first := b.base("dst"), b.base("shares"), b.base("values"), b.value("first")
	b.advanceLanes(dst, first)
	b.advanceLanes(values, first)
	product(b, dst, "shares", shares, values, laneBytes, rowBytes)
}

// product sets each row o of dst to the sum of the rows i of the named
// matrix, each times the number that is at factors + i*perInput + o*perOutput.
func product(b *builder, top word, matrix string, src, factors word, perInput, perOutput int) {
	n := b.shape().floatStrip
	b.strips(n, []word{top, src}, func() {
		dst, panelFactors := b.copyOf(top), b.copyOf(factors)
		b.loop(b.length("dst"), panel, func() {
			acc, in, factor, next := b.zeros(panel*n), b.vecs(n), b.vec(), b.copyOf(panelFactors)
			b.down(matrix, src, func(row word) {
				for i, v := range in {
					b.load(v, row.at(b.bytes(i)))
				}
				for o := range panel {
					b.splat(factor, next.at(o*perOutput))
					for i, v := range in {
						b.mulAdd(acc[o*n+i], v, factor, acc[o*n+i])
					}
				}
				b.advance(next, perInput)
			})
			for j, v := range acc {
				b.store(dst.at(j/n*rowBytes+b.bytes(j%n)), v)
			}
			b.advance(dst, panel*rowBytes)
			b.advance(panelFactors, panel*perOutput)
		})
	})
}

func softmax(b *builder) {
	const mantissaBits = 23
	x, terms, scale := b.base("x"), b.terms(expTerms), b.floatValue("scale")
	floor, rounder, one := b.float(-64), b.float(3<<(mantissaBits-1)), b.float(1)
	b.strips(1, []word{x}, func() {
		top, sum, v := b.vec(), b.zeros(1)[0], b.vec()
		b.load(top, x.at(0))
		b.down("x", x, func(row word) {
			b.load(v, row.at(0))
			b.binary(greater, top, top, v)
		})
		b.down("x", x, func(row word) {
			b.load(v, row.at(0))
			b.binary(sub, v, v, top)
			b.binary(mul, v, v, scale)
			b.binary(greater, v, v, floor)
			// Adding the rounder leaves the nearest integer in the low bits.
			exponent, whole := b.vec(), b.vec()
			b.binary(add, exponent, v, rounder)
			b.binary(sub, whole, exponent, rounder)
			b.binary(sub, v, v, whole)
			b.shiftLeft(exponent, exponent, mantissaBits)
			y := b.polynomial(v, terms)
			b.binary(addInt, y, y, exponent)
			b.binary(add, sum, sum, y)
			b.store(row.at(0), y)
		})
		b.binary(div, sum, one, sum)
		b.down("x", x, func(row word) {
			b.load(v, row.at(0))
			b.binary(mul, v, v, sum)
			b.store(row.at(0), v)
		})
	})
}
