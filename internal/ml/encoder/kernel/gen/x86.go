package main

import (
	"bytes"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// x86 emits AVX2 with FMA or, if wide, AVX-512 with VNNI. AX is its scratch register.
type x86 struct {
	ctx  *build.Context
	wide bool
}

func (m *x86) shape() shape {
	if m.wide {
		return shape{lanes: 16, vecs: 32, words: 12, intStrip: 2, floatStrip: 1}
	}
	return shape{lanes: 8, vecs: 16, words: 12, floatStrip: 1}
}

func (m *x86) v(v vec) operand.Op {
	if m.wide {
		return reg.Vector.Lookup(reg.Index(v), reg.S512)
	}
	return reg.Vector.Lookup(reg.Index(v), reg.S256)
}

func (*x86) w(w word) reg.Register {
	return []reg.Register{
		reg.RBX, reg.RCX, reg.RDX, reg.RSI, reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14,
	}[w]
}

func (m *x86) m(a mem) operand.Mem { return operand.Mem{Base: m.w(a.base), Disp: a.offset} }

func (m *x86) begin(name string, s signature) {
	m.ctx.Function(name)
	m.ctx.Signature(s)
}

func (m *x86) end() {
	m.ctx.VZEROUPPER()
	m.ctx.RET()
}

func (m *x86) assembly() ([]byte, error) {
	file, err := m.ctx.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n\n")) // Avo's banner gives way to ours.
	return text, err
}

func (m *x86) argument(dst word, src operand.Mem)     { m.ctx.MOVQ(src, m.w(dst)) }
func (m *x86) splatArgument(dst vec, src operand.Mem) { m.ctx.VBROADCASTSS(src, m.v(dst)) }
func (m *x86) move(dst, src word)                     { m.ctx.MOVQ(m.w(src), m.w(dst)) }
func (m *x86) advance(w word, bytes int)              { m.ctx.ADDQ(operand.I32(bytes), m.w(w)) }
func (m *x86) label(name string)                      { m.ctx.Label(name) }
func (m *x86) prefetch(src mem)                       { m.ctx.PREFETCHT0(m.m(src)) }
func (m *x86) load(dst vec, src mem)                  { m.ctx.VMOVUPS(m.m(src), m.v(dst)) }
func (m *x86) store(dst mem, src vec)                 { m.ctx.VMOVUPS(m.v(src), m.m(dst)) }
func (m *x86) splat(dst vec, src mem)                 { m.ctx.VBROADCASTSS(m.m(src), m.v(dst)) }
func (m *x86) shiftLeft(dst, a vec, bits int)         { m.ctx.VPSLLD(operand.U8(bits), m.v(a), m.v(dst)) }

func (m *x86) advanceLanes(w, lanes word) {
	m.ctx.LEAQ(operand.Mem{Base: m.w(w), Index: m.w(lanes), Scale: laneBytes}, m.w(w))
}

func (m *x86) countDown(w word, step int, label string) {
	m.ctx.SUBQ(operand.I32(step), m.w(w))
	m.ctx.JG(operand.LabelRef(label))
}

func (m *x86) constant(dst vec, bits uint32) {
	low := reg.Vector.Lookup(reg.Index(dst), reg.S128)
	m.ctx.MOVL(operand.U32(bits), reg.EAX)
	m.ctx.VMOVD(reg.EAX, low)
	m.ctx.VBROADCASTSS(low, m.v(dst))
}

func (m *x86) instruction(o op) func(...operand.Op) {
	c := m.ctx
	return map[op]func(...operand.Op){
		add: c.VADDPS, sub: c.VSUBPS, mul: c.VMULPS, div: c.VDIVPS, lesser: c.VMINPS, greater: c.VMAXPS,
		addInt: c.VPADDD, xor: c.VXORPS, sqrt: c.VSQRTPS, toInt: c.VCVTPS2DQ, toFloat: c.VCVTDQ2PS,
	}[o]
}

func (m *x86) unary(o op, dst, a vec)     { m.instruction(o)(m.v(a), m.v(dst)) }
func (m *x86) binary(o op, dst, a, b vec) { m.instruction(o)(m.v(b), m.v(a), m.v(dst)) }

func (m *x86) mulAdd(dst, a, b, c vec) {
	switch dst {
	case c:
		m.ctx.VFMADD231PS(m.v(b), m.v(a), m.v(dst))
	case a:
		m.ctx.VFMADD213PS(m.v(c), m.v(b), m.v(dst))
	default:
		m.ctx.VMOVAPS(m.v(c), m.v(dst))
		m.mulAdd(dst, a, b, dst)
	}
}

// dot is for AVX-512. AVX2 has [x86.narrowLinear].
func (m *x86) dot(acc [][]vec, _ mem, alloc func() vec) func(codes, weights mem) {
	var in []vec
	for range acc[0] {
		in = append(in, alloc())
	}
	for _, vs := range acc {
		for _, v := range vs {
			m.binary(xor, v, v, v)
		}
	}
	weight := alloc()
	return func(codes, weights mem) {
		for i, v := range in {
			m.load(v, codes.base.at(codes.offset+i*m.shape().lanes*laneBytes))
		}
		for o := range acc {
			m.splat(weight, weights.base.at(weights.offset+o*group))
			for i, v := range in {
				m.ctx.VPDPBUSD(m.v(weight), m.v(v), m.v(acc[o][i]))
			}
		}
	}
}
