package intel

import "slices"

// TLP is a Traffic Light Protocol 2.0 level. The empty TLP means unmarked.
type TLP string

// The levels, from the most open to the strictest. TLP 1.0's WHITE is read as CLEAR.
const (
	TLPClear       TLP = "CLEAR"
	TLPGreen       TLP = "GREEN"
	TLPAmber       TLP = "AMBER"
	TLPAmberStrict TLP = "AMBER+STRICT"
	TLPRed         TLP = "RED"
)

// Stricter returns whichever level allows less sharing. Any level wins over no marking.
func (t TLP) Stricter(other TLP) TLP {
	order := []TLP{TLPClear, TLPGreen, TLPAmber, TLPAmberStrict, TLPRed}
	if slices.Index(order, other) > slices.Index(order, t) {
		return other
	}
	return t
}
