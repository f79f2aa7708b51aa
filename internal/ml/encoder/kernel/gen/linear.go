package main

// The offsets within ranges, and within a panel.
const (
	lowsAt  = 0
	stepsAt = rowBytes

	sumsAt    = 0
	scalesAt  = panel * laneBytes
	biasesAt  = 2 * panel * laneBytes
	weightsAt = 3 * panel * laneBytes
)

// The weights come from main memory, which costs a quarter of the time unless they are asked for this many bytes early.
const lookAhead = 4096

func quantise(b *builder) {
	const n = 4
	codes, ranges, src := b.base("codes"), b.value("r"), b.base("src")
	b.strips(n, []word{codes, ranges, src}, func() {
		low, high := b.vecs(n), b.vecs(n)
		for i := range n {
			b.load(low[i], src.at(b.bytes(i)))
			b.load(high[i], src.at(b.bytes(i)))
		}
		b.down("src", src, func(row word) {
			b.each(n, row, func(i int, v vec, _ mem) {
				b.binary(lesser, low[i], low[i], v)
				b.binary(greater, high[i], high[i], v)
			})
		})

		inverse := high
		least, levels, span, step := b.float(1e-12), b.float(255), b.vec(), b.vec()
		for i := range n {
			b.binary(sub, span, high[i], low[i])
			b.binary(greater, span, span, least)
			b.binary(div, step, span, levels)
			b.binary(div, inverse[i], levels, span)
			b.store(ranges.at(lowsAt+b.bytes(i)), low[i])
			b.store(ranges.at(stepsAt+b.bytes(i)), step)
		}

		in, out := b.copyOf(src), b.copyOf(codes)
		b.loop(b.length("codes"), 1, func() {
			packed, next := b.vec(), b.vec()
			for i := range n {
				encode := func(dst vec, row int) {
					b.load(dst, in.at(row*rowBytes+b.bytes(i)))
					b.binary(sub, dst, dst, low[i])
					b.binary(mul, dst, dst, inverse[i])
					b.unary(toInt, dst, dst)
				}
				encode(packed, 0)
				for row := 1; row < group; row++ {
					encode(next, row)
					b.shiftLeft(next, next, 8*row)
					b.binary(xor, packed, packed, next)
				}
				b.store(out.at(b.bytes(i)), packed)
			}
			b.advance(in, group*rowBytes)
			b.advance(out, rowBytes)
		})
	})
}

// linear keeps a strip of the codes in the first cache while all the panels go by.
func linear(b *builder, accumulate bool) {
	if m, ok := b.machine.(*x86); ok && !m.wide {
		m.narrowLinear(b, accumulate)
		return
	}
	n := b.shape().intStrip
	top, codes, ranges := b.base("dst"), b.base("codes"), b.value("r")
	b.strips(n, []word{top, codes, ranges}, func() {
		dst, weights := b.copyOf(top), b.base("panels")
		b.loop(b.length("dst"), panel, func() {
			head, acc := b.copyOf(weights), make([][]vec, panel)
			for o := range acc {
				acc[o] = b.vecs(n)
				for offset := 0; offset < b.bytes(n); offset += lineBytes {
					b.prefetch(dst.at(o*rowBytes + offset))
				}
			}
			b.scope(func() { multiply(b, acc, codes, weights) })
			dequantise(b, dst, acc, ranges, head, accumulate)
			b.advance(dst, panel*rowBytes)
		})
	})
}

// multiply sets acc to a panel times a strip of codes, and moves weights on to the next panel.
func multiply(b *builder, acc [][]vec, codes, weights word) {
	// A turn takes one cache line of weights. There is an even number of groups, since sizes are multiples of a panel.
	const groups = lineBytes / (panel * group)
	step, row := b.dot(acc, weights.at(sumsAt), b.vec), b.copyOf(codes)
	b.advance(weights, weightsAt)
	b.loop(b.length("codes"), groups, func() {
		b.prefetch(weights.at(lookAhead))
		for g := range groups {
			step(row.at(g*rowBytes), weights.at(g*panel*group))
		}
		b.advance(weights, lineBytes)
		b.advance(row, groups*rowBytes)
	})
}

// dequantise turns the accumulators of a panel into floats, and stores them or adds them to dst.
func dequantise(b *builder, dst word, acc [][]vec, ranges, head word, accumulate bool) {
	n := len(acc[0])
	low, step := b.vecs(n), b.vecs(n)
	for i := range n {
		b.load(low[i], ranges.at(lowsAt+b.bytes(i)))
		b.load(step[i], ranges.at(stepsAt+b.bytes(i)))
	}
	sum, scale, bias, t := b.vec(), b.vec(), b.vec(), b.vec()
	for o := range acc {
		b.splat(sum, head.at(sumsAt+o*laneBytes))
		b.unary(toFloat, sum, sum)
		b.splat(scale, head.at(scalesAt+o*laneBytes))
		b.splat(bias, head.at(biasesAt+o*laneBytes))
		for i, v := range acc[o] {
			at := dst.at(o*rowBytes + b.bytes(i))
			b.unary(toFloat, v, v)
			b.binary(mul, t, low[i], sum)
			b.mulAdd(t, v, step[i], t)
			b.mulAdd(t, t, scale, bias)
			if accumulate {
				b.load(v, at)
				b.binary(add, t, t, v)
			}
			b.store(at, t)
		}
	}
}
