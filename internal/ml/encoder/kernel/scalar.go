package kernel

import "math"

// geluLimit is where the normal distribution function Φ is taken to reach 0 and 1.
const geluLimit = 4

// These are minimax fits, with the highest power first. They are variables only because arrays cannot be constant.
var (
	// (Φ(x) - ½) / x as a polynomial in x², up to geluLimit.
	geluTerms = [...]float32{
		2.25882047e-08, -1.58882699e-06, 4.77638847e-05, -0.000812187465, 0.00876369101, -0.0645544124, 0.397870267,
	}
	// 2ˣ within ±½, to three parts in a million.
	expTerms = [...]float32{0.0095701161, 0.0559179028, 0.240247449, 0.69312181, 0.999999261}
)

func polynomial(x float32, terms []float32) float32 {
	y := terms[0]
	for _, term := range terms[1:] {
		y = mulAdd(y, x, term)
	}
	return y
}

// exp2 returns 2ˣ for x ≤ 0. It stops at 2⁻⁶⁴, well short of subnormal numbers, which are slow.
func exp2(x float32, terms []float32) float32 {
	const mantissaBits = 23
	x = max(x, -64)
	whole := float32(math.RoundToEven(float64(x)))
	return math.Float32frombits(math.Float32bits(polynomial(x-whole, terms)) + uint32(int32(whole))<<mantissaBits)
}

// mulAdd returns a*b + c rounded once, as the fused instructions do.
func mulAdd(a, b, c float32) float32 {
	product := float64(a) * float64(b) // It is exact.
	sum := product + float64(c)
	// Rounding twice errs only if the first lands halfway between two float32s, where the low bits are zero.
	if math.Float64bits(sum)<<36 == 0 {
		return breakTie(product, float64(c))
	}
	return float32(sum)
}

// breakTie rounds x + y to a float32, heeding what a float64 sum loses (Knuth's two-sum).
func breakTie(x, y float64) float32 {
	sum := x + y
	part := sum - x
	if lost := (x - (sum - part)) + (y - part); lost > 0 || lost < 0 {
		sum = math.Nextafter(sum, lost*math.Inf(1))
	}
	return float32(sum)
}
