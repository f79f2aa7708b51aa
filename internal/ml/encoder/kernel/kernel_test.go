package kernel

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A source makes the arguments of a routine, the same ones for the same seed.
type source struct {
	*rand.Rand
	// spread is the size of the numbers. At zero all are equal.
	spread float32
}

func newSource(seed uint64) source {
	r := rand.New(rand.NewPCG(seed, 0))
	return source{r, []float32{0, 0.001, 1, 1, 3, 100}[r.IntN(6)]}
}

func (s source) size() int      { return Panel * (1 + s.IntN(7)) }
func (s source) float() float32 { return s.spread * float32(s.NormFloat64()) }

func (s source) matrix(rows int) []Row {
	x := make([]Row, rows)
	for i := range x {
		for c := range x[i] {
			x[i][c] = s.float()
		}
	}
	return x
}

func (s source) appendFloats(data []byte, n int) []byte {
	for range n {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(s.float()))
	}
	return data
}

// linear returns a layer at an odd address. Its weights are often extreme, or about the most that AVX2 sums in 16 bits.
func (s source) linear(outputs, inputs int) []byte {
	data, sign := []byte{0}, 2*s.IntN(2)-1
	weight := []func() int{
		func() int { return min(max(s.IntN(257)-128, -64), 64) },
		func() int { return s.IntN(81) - 40 },
		func() int { return sign * (32 - s.IntN(2)) },
	}[s.IntN(3)]
	for range outputs / Panel {
		var sums [Panel]int32
		weights := make([]byte, Panel*inputs)
		for i := range weights {
			w := weight()
			weights[i], sums[i/group%Panel] = byte(w), sums[i/group%Panel]+int32(w)
		}
		data, _ = binary.Append(data, binary.LittleEndian, sums)
		data = append(s.appendFloats(data, 2*Panel), weights...)
	}
	return data[1:]
}

// inner is x less a panel on each side, where a routine that strays leaves marks.
func inner(x []Row) []Row { return x[Panel : len(x)-Panel] }

func linearCase(apply func(*Set, []Row, *Quantised, []byte, int)) func(*Set, source, []Row, int) {
	return func(k *Set, s source, x []Row, columns int) {
		inputs := s.size()
		q := NewQuantised(inputs)
		k.Quantise(q, s.matrix(inputs), columns)
		for g := range q.codes {
			q.codes[g][0], q.codes[g][1] = [group]uint8{}, [group]uint8{255, 255, 255, 255}
		}
		apply(k, x, q, s.linear(len(x), inputs), columns)
	}
}

func TestEverySetEqualsThePortableOne(t *testing.T) {
	routines := map[string]func(k *Set, s source, x []Row, columns int){
		"Linear":    linearCase((*Set).Linear),
		"LinearAdd": linearCase((*Set).LinearAdd),
		"GELU":      func(k *Set, _ source, x []Row, columns int) { k.GELU(x, columns) },
		"Normalise": func(k *Set, s source, x []Row, columns int) {
			k.Normalise(x, s.appendFloats(nil, 2*len(x)), 1e-12, columns)
		},
		"Attend": func(k *Set, s source, x []Row, columns int) {
			qkv, scratch := s.matrix(3*len(x)), (*[Width]Row)(s.matrix(Width))
			for first, n := 0, 0; first < columns; first += n {
				n = 1 + s.IntN(columns-first)
				k.Attend(x, qkv, scratch, first, n)
			}
		},
	}
	if len(accelerated()) == 0 {
		t.Skip("this CPU runs only the portable set")
	}
	for _, set := range accelerated() {
		for name, routine := range routines {
			t.Run(set.Name+"/"+name, rapid.MakeCheck(func(t *rapid.T) {
				seed := rapid.Uint64().Draw(t, "seed")
				columns := rapid.IntRange(1, Width).Draw(t, "columns")
				run := func(k *Set) []Row {
					s := newSource(seed)
					x := s.matrix(s.size() + 2*Panel)
					routine(k, s, inner(x), columns)
					for i := range inner(x) {
						clear(inner(x)[i][columns:])
					}
					return x
				}
				got, want := run(set), run(newPortable())
				for i := range want {
					if !slices.Equal(got[i][:], want[i][:]) {
						t.Fatalf("row %d is\n%v, want\n%v", i-Panel, got[i], want[i])
					}
				}
			}))
		}
	}
}
