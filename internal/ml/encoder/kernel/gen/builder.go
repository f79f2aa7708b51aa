package main

import (
	"fmt"
	"go/token"
	"go/types"
	"math"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
)

type signature = *gotypes.Signature

// A routine is a function of package kernel, whose portable form there says what it computes.
type routine struct {
	name, params string
	body         func(*builder)
}

func (r routine) emit(m machine, set string) error {
	// Only the names of these types matter, since they are passed by reference.
	pkg := types.NewPackage("kernel", "kernel")
	for _, name := range []string{"Row", "codeRow", "ranges"} {
		typeName := types.NewTypeName(token.NoPos, pkg, name, nil)
		types.NewNamed(typeName, types.Typ[types.Int], nil)
		pkg.Scope().Insert(typeName)
	}
	s, err := gotypes.ParseSignatureInPackage(pkg, "func("+r.params+")")
	if err != nil {
		return err
	}
	m.begin(r.name+set, s)
	r.body(&builder{machine: m, params: s.Params()})
	m.end()
	return nil
}

// A builder adds registers, arguments and loops to a machine. It panics at a mistake in a routine.
type builder struct {
	machine
	params                      *gotypes.Tuple
	usedVecs, usedWords, labels int
}

func (b *builder) vec() vec {
	if b.usedVecs++; b.usedVecs > b.shape().vecs {
		panic("out of vector registers")
	}
	return vec(b.usedVecs - 1)
}

func (b *builder) vecs(n int) []vec {
	vs := make([]vec, n)
	for i := range vs {
		vs[i] = b.vec()
	}
	return vs
}

func (b *builder) zeros(n int) []vec {
	vs := b.vecs(n)
	for _, v := range vs {
		b.binary(xor, v, v, v)
	}
	return vs
}

func (b *builder) float(value float32) vec {
	v := b.vec()
	b.constant(v, math.Float32bits(value))
	return v
}

func (b *builder) word() word {
	if b.usedWords++; b.usedWords > b.shape().words {
		panic("out of general registers")
	}
	return word(b.usedWords - 1)
}

func (b *builder) copyOf(src word) word {
	w := b.word()
	b.move(w, src)
	return w
}

// scope frees the registers that body takes.
func (b *builder) scope(body func()) {
	vecs, words := b.usedVecs, b.usedWords
	body()
	b.usedVecs, b.usedWords = vecs, words
}

func (b *builder) newLabel() string {
	b.labels++
	return fmt.Sprint("loop", b.labels)
}

// loop repeats body once for each step in count, rounded up, and at least once. It uses count up.
func (b *builder) loop(count word, step int, body func()) {
	name := b.newLabel()
	b.label(name)
	b.scope(body)
	b.countDown(count, step, name)
}

// bytes returns the size of n vectors.
func (b *builder) bytes(n int) int { return n * b.shape().lanes * laneBytes }

func (b *builder) value(name string) word  { return b.read(b.params.Lookup(name)) }
func (b *builder) base(name string) word   { return b.read(b.params.Lookup(name).Base()) }
func (b *builder) length(name string) word { return b.read(b.params.Lookup(name).Len()) }

func (b *builder) floatValue(name string) vec {
	v := b.vec()
	b.splatArgument(v, address(b.params.Lookup(name)))
	return v
}

func (b *builder) read(c gotypes.Component) word {
	w := b.word()
	b.argument(w, address(c))
	return w
}

func address(c gotypes.Component) operand.Mem {
	basic, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}
