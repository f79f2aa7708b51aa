package main

func normalise(b *builder) {
	const n = 4
	x, share, epsilon, one := b.base("x"), b.floatValue("share"), b.floatValue("epsilon"), b.float(1)
	b.strips(n, []word{x}, func() {
		mean, spread := b.zeros(n), b.zeros(n)
		b.down("x", x, func(row word) {
			b.each(n, row, func(i int, v vec, _ mem) { b.binary(add, mean[i], mean[i], v) })
		})
		for _, v := range mean {
			b.binary(mul, v, v, share)
		}
		b.down("x", x, func(row word) {
			b.each(n, row, func(i int, v vec, _ mem) {
				b.binary(sub, v, v, mean[i])
				b.mulAdd(spread[i], v, v, spread[i])
			})
		})
		inverse := spread
		for i, v := range spread {
			b.mulAdd(v, v, share, epsilon)
			b.unary(sqrt, v, v)
			b.binary(div, inverse[i], one, v)
		}
		params, gain, bias := b.base("params"), b.vec(), b.vec()
		b.down("x", x, func(row word) {
			b.splat(gain, params.at(0))
			b.splat(bias, params.at(laneBytes))
			b.advance(params, 2*laneBytes)
			b.each(n, row, func(i int, v vec, at mem) {
				b.binary(sub, v, v, mean[i])
				b.binary(mul, v, v, inverse[i])
				b.mulAdd(v, v, gain, bias)
				b.store(at, v)
			})
		})
	})
}

func gelu(b *builder) {
	const n = 2
	x, terms, half := b.base("x"), b.terms(geluTerms), b.float(0.5)
	ceiling, floor := b.floatValue("limit"), b.float(0)
	b.binary(sub, floor, floor, ceiling)
	b.down("x", x, func(row word) {
		strip := b.copyOf(row)
		b.strips(n, []word{strip}, func() {
			b.each(n, strip, func(_ int, v vec, at mem) {
				b.scope(func() {
					clamped, square := b.vec(), b.vec()
					b.binary(greater, v, v, floor)
					b.binary(lesser, clamped, v, ceiling)
					b.binary(mul, square, clamped, clamped)
					y := b.polynomial(square, terms)
					b.mulAdd(y, y, clamped, half)
					b.binary(mul, y, y, v)
					b.store(at, y)
				})
			})
		})
	})
}
