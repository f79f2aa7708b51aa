package main

import (
	"bytes"
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

// neon emits NEON with the dot-product extension. R15 and V31 are its scratch registers.
type neon struct{ text bytes.Buffer }

const neonScratch vec = 31

func (*neon) shape() shape { return shape{lanes: 4, vecs: 31, words: 15, intStrip: 2, floatStrip: 2} }

func (m *neon) line(format string, args ...any) { fmt.Fprintf(&m.text, "\t"+format+"\n", args...) }

// encode emits an instruction that Go's assembler lacks, with its usual spelling as a comment.
func (m *neon) encode(opcode uint32, dst, a, b vec, format string, args ...any) {
	m.line("WORD $%#08x // %s", opcode|uint32(b<<16|a<<5|dst), fmt.Sprintf(format, args...))
}

func (m *neon) begin(name string, s signature) {
	fmt.Fprintf(&m.text, "\n// func %s%s\nTEXT ·%[1]s(SB), NOSPLIT, $0-%[3]d\n", name, s, s.Bytes())
}

func (m *neon) end() { m.line("RET") }

func (m *neon) assembly() ([]byte, error) {
	return append([]byte("#include \"textflag.h\"\n"), m.text.Bytes()...), nil
}

func (m *neon) argument(dst word, src operand.Mem) { m.line("MOVD %s, R%d", src.Asm(), dst) }
func (m *neon) move(dst, src word)                 { m.line("MOVD R%d, R%d", src, dst) }
func (m *neon) advance(w word, bytes int)          { m.line("ADD $%d, R%d", bytes, w) }
func (m *neon) advanceLanes(w, lanes word)         { m.line("ADD R%d<<2, R%d", lanes, w) }
func (m *neon) label(name string)                  { fmt.Fprintf(&m.text, "\n%s:\n", name) }
func (m *neon) prefetch(src mem)                   { m.line("PRFM %d(R%d), PLDL1KEEP", src.offset, src.base) }
func (m *neon) load(dst vec, src mem)              { m.line("FMOVQ %d(R%d), F%d", src.offset, src.base, dst) }
func (m *neon) store(dst mem, src vec)             { m.line("FMOVQ F%d, %d(R%d)", src, dst.offset, dst.base) }
func (m *neon) shiftLeft(dst, a vec, bits int)     { m.line("VSHL $%d, V%d.S4, V%d.S4", bits, a, dst) }
func (m *neon) copy(dst, src vec)                  { m.line("VMOV V%d.B16, V%d.B16", src, dst) }

func (m *neon) countDown(w word, step int, label string) {
	m.line("SUBS $%d, R%d", step, w)
	m.line("BGT %s", label)
}

func (m *neon) splatArgument(dst vec, src operand.Mem) {
	m.line("FMOVS %s, F%d", src.Asm(), dst)
	m.line("VDUP V%d.S[0], V%[1]d.S4", dst)
}

// splat computes the address apart, which keeps the vector units free.
func (m *neon) splat(dst vec, src mem) {
	m.line("ADD $%d, R%d, R15", src.offset, src.base)
	m.line("VLD1R (R15), [V%d.S4]", dst)
}

func (m *neon) constant(dst vec, bits uint32) {
	m.line("MOVD $%#x, R15", bits)
	m.line("VDUP R15, V%d.S4", dst)
}

func (*neon) instruction(o op) (name string, opcode uint32) {
	i := map[op]struct {
		name   string
		opcode uint32
	}{
		add: {"fadd", 0x4e20d400}, sub: {"fsub", 0x4ea0d400}, mul: {"fmul", 0x6e20dc00}, div: {"fdiv", 0x6e20fc00},
		lesser: {"fmin", 0x4ea0f400}, greater: {"fmax", 0x4e20f400}, addInt: {"add", 0x4ea08400},
		sqrt: {"fsqrt", 0x6ea1f800}, toInt: {"fcvtns", 0x4e21a800}, toFloat: {"scvtf", 0x4e21d800},
	}[o]
	return i.name, i.opcode
}

func (m *neon) unary(o op, dst, a vec) {
	name, opcode := m.instruction(o)
	m.encode(opcode, dst, a, 0, "%s v%d.4s, v%d.4s", name, dst, a)
}

func (m *neon) binary(o op, dst, a, b vec) {
	if o == xor {
		m.line("VEOR V%d.B16, V%d.B16, V%d.B16", b, a, dst)
		return
	}
	name, opcode := m.instruction(o)
	m.encode(opcode, dst, a, b, "%s v%d.4s, v%d.4s, v%d.4s", name, dst, a, b)
}

func (m *neon) mulAdd(dst, a, b, c vec) {
	switch dst {
	case c:
		m.line("VFMLA V%d.S4, V%d.S4, V%d.S4", b, a, dst)
	case a, b:
		m.mulAdd(neonScratch, a, b, c)
		m.copy(dst, neonScratch)
	default:
		m.copy(dst, c)
		m.mulAdd(dst, a, b, dst)
	}
}

// dot takes 128 from each code, since sdot wants both sides signed, and
// starts from 128 times the sum of the weights to make up for that.
func (m *neon) dot(acc [][]vec, sums mem, alloc func() vec) func(codes, weights mem) {
	const vecBytes, outputsPerVec = 16, 4
	var in []vec
	for range acc[0] {
		in = append(in, alloc())
	}
	signs, weight := alloc(), alloc()
	m.constant(signs, 0x80808080)
	for o, vs := range acc {
		m.splat(weight, sums.base.at(sums.offset+o*laneBytes))
		for _, v := range vs {
			m.shiftLeft(v, weight, 7)
		}
	}
	return func(codes, weights mem) {
		for i, v := range in {
			m.load(v, codes.base.at(codes.offset+i*vecBytes))
			m.binary(xor, v, v, signs)
		}
		for o := range acc {
			lane := uint32(o % outputsPerVec)
			if lane == 0 {
				m.load(weight, weights.base.at(weights.offset+o*group))
			}
			for i, v := range in {
				m.encode(0x4f80e000|lane&1<<21|lane>>1<<11, acc[o][i], v, weight,
					"sdot v%d.4s, v%d.16b, v%d.4b[%d]", acc[o][i], v, weight, lane)
			}
		}
	}
}
