package kernel

import (
	"math"
	"testing"
)

func TestGELUIsClose(t *testing.T) {
	for _, k := range Sets() {
		for v := -40.0; v < 40; v += 0.013 {
			x := make([]Row, Panel)
			x[0][0] = float32(v)
			k.GELU(x, 1)
			if want := v * (1 + math.Erf(v/math.Sqrt2)) / 2; math.Abs(float64(x[0][0])-want) > 0.0002 {
				t.Fatalf("%s: GELU(%g) = %g, want %g", k.Name, v, x[0][0], want)
			}
		}
	}
}

func TestExp2IsClose(t *testing.T) {
	for x := float32(0); x > -64; x -= 0.013 {
		if got, want := exp2(x, expTerms[:]), math.Exp2(float64(x)); math.Abs(float64(got)/want-1) > 3e-6 {
			t.Fatalf("exp2(%g) = %g, want %g", x, got, want)
		}
	}
}

func TestMulAddRoundsOnce(t *testing.T) {
	// The product lies halfway between two float32s, and a float64 sum loses the addend that decides.
	const a, below = 1 + 0x1p-12, 1 + 0x1p-11
	for c, want := range map[float32]float32{0x1p-80: below + 0x1p-23, 0: below, -0x1p-80: below} {
		if got := mulAdd(a, a, c); got != want {
			t.Errorf("with %x got %x, want %x", c, got, want)
		}
	}
}

func TestWrongSizesNeverReachTheAssembly(t *testing.T) {
	k, x, q := Sets()[0], make([]Row, Panel), NewQuantised(Panel)
	for name, call := range map[string]func(){
		"no rows":       func() { k.GELU(nil, 1) },
		"no columns":    func() { k.GELU(x, 0) },
		"too wide":      func() { k.GELU(x, Width+1) },
		"few codes":     func() { k.Quantise(q, make([]Row, 2*Panel), 1) },
		"few weights":   func() { k.Linear(x, q, make([]byte, LinearBytes(Panel, Panel)-1), 1) },
		"half a panel":  func() { k.LinearAdd(x, NewQuantised(group), make([]byte, LinearBytes(Panel, group)), 1) },
		"few gains":     func() { k.Normalise(x, nil, 0, 1) },
		"no values":     func() { k.Attend(x, make([]Row, 2*Panel), new([Width]Row), 0, 1) },
		"past the edge": func() { k.Attend(x, make([]Row, 3*Panel), new([Width]Row), Width-1, 2) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != "kernel: sizes disagree" {
					t.Errorf("got the panic %v", got)
				}
			}()
			call()
		})
	}
}
