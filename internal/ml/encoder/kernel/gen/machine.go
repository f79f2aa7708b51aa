package main

import "github.com/mmcloughlin/avo/operand"

type (
	// A vec is a vector register of 32-bit lanes.
	vec int
	// A word is a general register.
	word int
	// A mem is an address.
	mem struct {
		base   word
		offset int
	}
)

func (w word) at(offset int) mem { return mem{w, offset} }

// An op works lane by lane, on floats unless its name says otherwise.
type op int

const (
	add op = iota
	sub
	mul
	div
	lesser
	greater
	addInt
	xor
	sqrt    // of one operand, like those below
	toInt   // rounds to the nearest, and ties to even
	toFloat //
)

// A shape holds the facts of an instruction set that routines adapt to.
type shape struct {
	lanes       int
	vecs, words int // the registers that routines may use
	// These are the numbers of vectors that a matrix product, of integers or
	// of floats, works on side by side. Each takes a panel of accumulators.
	intStrip, floatStrip int
}

// A machine emits the instructions of one instruction set.
type machine interface {
	shape() shape
	begin(name string, s signature)
	end()
	assembly() ([]byte, error)

	argument(dst word, src operand.Mem)
	splatArgument(dst vec, src operand.Mem)
	move(dst, src word)
	advance(w word, bytes int)
	advanceLanes(w, lanes word)
	label(name string)
	// countDown lowers w by step and jumps to the label while w is positive.
	countDown(w word, step int, label string)

	prefetch(src mem)
	load(dst vec, src mem)
	store(dst mem, src vec)
	splat(dst vec, src mem)
	constant(dst vec, bits uint32)
	unary(o op, dst, a vec)
	binary(o op, dst, a, b vec)
	shiftLeft(dst, a vec, bits int)
	// mulAdd sets dst to a*b + c, rounded once.
	mulAdd(dst, a, b, c vec)

	// dot prepares acc, which is indexed by output and then by vector, for the panel that
	// has the given sums of weights. The function that it returns emits one step: it
	// adds the products of four codes in each lane and four weights for each output.
	dot(acc [][]vec, sums mem, alloc func() vec) func(codes, weights mem)
}
