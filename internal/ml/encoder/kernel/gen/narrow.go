package main

import "github.com/mmcloughlin/avo/operand"

// AVX2 has no dot product of bytes. One multiplication gives sums of two products in 16 bits, and it takes a second to
// widen those, so the multipliers set the pace. The routines here widen only once for a run of four groups.
//
// The 16-bit sum of a run's eight products may wrap. Less its centre, which is what it would be if every code were 128,
// it is at most 128 times the sum of the weights' magnitudes. So it comes out exact if that sum is below 256.
// Where the weights are larger, as in about one run of fifty, two groups are widened singly, and a new run starts after them.
const (
	run, single = 4, 2 // groups
	groupBytes  = panel * group

	// A panel's survey holds the total of its centres for each output, and then an entry for each run or pair of single groups.
	totalsAt   = 0
	entriesAt  = panel * laneBytes
	entryBytes = (panel + 1) * laneBytes
	// These are the offsets within an entry. Its last lane is zero for a run.
	centresAt = 0
	singleAt  = panel * laneBytes
)

// narrowLinear surveys each panel once, and then takes all the strips of codes past it.
func (m *x86) narrowLinear(b *builder, accumulate bool) {
	survey, top, head, weights, ones := b.word(), b.base("dst"), b.base("panels"), b.word(), b.vec()
	m.ctx.LEAQ(m.ctx.AllocLocal(entriesAt+maxInputs/(single*group)*entryBytes), m.w(survey))
	m.constant(ones, 0x0001_0001)
	b.loop(b.length("dst"), panel, func() {
		n := narrow{m, b, survey, head, weights, ones}
		b.scope(n.fillSurvey)
		dst, codes, ranges := b.copyOf(top), b.base("codes"), b.value("r")
		b.strips(1, []word{dst, codes, ranges}, func() {
			acc := make([][]vec, panel)
			for o := range acc {
				acc[o] = b.vecs(1)
				b.splat(acc[o][0], survey.at(totalsAt+o*laneBytes))
			}
			b.scope(func() { n.multiply(acc, codes) })
			dequantise(b, dst, acc, ranges, head, accumulate)
		})
		b.move(head, weights)
		b.advance(top, panel*rowBytes)
	})
}

// narrow holds the registers that last through a panel. ones has a 1 in each half of a lane.
type narrow struct {
	m                     *x86
	b                     *builder
	survey, head, weights word
	ones                  vec
}

// walk goes through a panel's weights and entries. Each turn emits whole, for a run, unless that jumps to the given
// label, where apart is emitted for two groups. It leaves the weights at the next panel.
func (n narrow) walk(whole func(entry, left word, orApart operand.LabelRef), apart func(entry word)) {
	m, b := n.m, n.b
	entry, left := b.copyOf(n.survey), b.length("codes")
	b.advance(entry, entriesAt)
	b.move(n.weights, n.head)
	b.advance(n.weights, weightsAt)
	turn, other, end := b.newLabel(), b.newLabel(), b.newLabel()
	pass := func(groups int) {
		b.advance(entry, entryBytes)
		b.advance(n.weights, groups*groupBytes)
		b.countDown(left, groups, turn)
	}
	b.label(turn)
	b.scope(func() { whole(entry, left, operand.LabelRef(other)) })
	pass(run)
	m.ctx.JMP(operand.LabelRef(end))
	b.label(other)
	b.scope(func() { apart(entry) })
	pass(single)
	b.label(end)
}

// fillSurvey finds the runs and their centres. A group's weights for all the outputs fill one vector.
func (n narrow) fillSurvey() {
	m, b, c := n.m, n.b, n.m.ctx
	totals, byteOnes, limit := b.zeros(1)[0], b.vec(), b.vec()
	b.constant(byteOnes, 0x0101_0101)
	b.constant(limit, 0x00ff_00ff)
	n.walk(func(entry, left word, orApart operand.LabelRef) {
		c.CMPQ(m.w(left), operand.U8(run))
		c.JL(orApart)
		sums, magnitudes, w, pairs := b.zeros(1)[0], b.zeros(1)[0], b.vec(), b.vec()
		addPairs := func(to vec) {
			c.VPMADDUBSW(m.v(w), m.v(byteOnes), m.v(pairs))
			c.VPADDW(m.v(pairs), m.v(to), m.v(to))
		}
		for g := range run {
			b.load(w, n.weights.at(g*groupBytes))
			addPairs(sums)
			c.VPABSB(m.v(w), m.v(w))
			addPairs(magnitudes)
		}
		c.VPCMPGTW(m.v(limit), m.v(magnitudes), m.v(magnitudes))
		c.VPTEST(m.v(magnitudes), m.v(magnitudes))
		c.JNE(orApart)
		c.VPSLLW(operand.U8(7), m.v(sums), m.v(sums))
		b.store(entry.at(centresAt), sums)
		c.MOVL(operand.U32(0), m.m(entry.at(singleAt)))
		n.addWidened(totals, sums)
	}, func(entry word) {
		c.MOVL(operand.U32(1), m.m(entry.at(singleAt)))
	})
	b.store(n.survey.at(totalsAt), totals)
}

// multiply adds the panel times a strip of codes to acc.
func (n narrow) multiply(acc [][]vec, codes word) {
	m, b, c := n.m, n.b, n.m.ctx
	row, in, sum, pairs := b.copyOf(codes), b.vecs(run), b.vec(), b.vec()
	read := func(groups int) {
		for g := range groups {
			b.load(in[g], row.at(g*rowBytes))
		}
		b.advance(row, groups*rowBytes)
	}
	products := func(dst vec, o, g int) {
		b.splat(dst, n.weights.at(g*groupBytes+o*group))
		c.VPMADDUBSW(m.v(dst), m.v(in[g]), m.v(dst))
	}
	n.walk(func(entry, _ word, orApart operand.LabelRef) {
		c.CMPL(m.m(entry.at(singleAt)), operand.U8(0))
		c.JNE(orApart)
		for offset := 0; offset < run*groupBytes; offset += lineBytes {
			b.prefetch(n.weights.at(lookAhead + offset))
		}
		read(run)
		for o := range acc {
			products(sum, o, 0)
			b.splat(pairs, entry.at(centresAt+o*laneBytes))
			c.VPSUBW(m.v(pairs), m.v(sum), m.v(sum))
			for g := 1; g < run; g++ {
				products(pairs, o, g)
				c.VPADDW(m.v(pairs), m.v(sum), m.v(sum))
			}
			n.addWidened(acc[o][0], sum)
		}
	}, func(word) {
		// A pair of products fits 16 bits because no weight is beyond ±64.
		read(single)
		for o := range acc {
			for g := range single {
				products(pairs, o, g)
				n.addWidened(acc[o][0], pairs)
			}
		}
	})
}

// addWidened adds both halves of each lane of src to dst, and spoils src.
func (n narrow) addWidened(dst, src vec) {
	n.m.ctx.VPMADDWD(n.m.v(n.ones), n.m.v(src), n.m.v(src))
	n.b.binary(addInt, dst, dst, src)
}
