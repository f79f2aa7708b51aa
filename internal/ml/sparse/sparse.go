// Package sparse holds the vector that features and models exchange.
package sparse

// An Entry is one feature's value.
type Entry struct {
	Index int32
	Value float32
}

// A Vector lists the features that are not zero, each once.
type Vector []Entry

// Dot returns the inner product with a dense vector that covers every index.
func (v Vector) Dot(dense []float32) float32 {
	var sum float32
	for _, e := range v {
		sum += e.Value * dense[e.Index]
	}
	return sum
}
