package maxent

import (
	"cmp"
	"slices"
)

// A Feature is one measurement of an item. Its id is a hash of its name, so weights hold no text.
type Feature struct {
	ID    uint32
	Value float32
}

// Features describes one item. A feature that is added twice counts twice.
// Values should be near 1: take the logarithm of a count.
type Features []Feature

// Add adds a feature of value 1, named by the parts together: Add("next", word).
func (f *Features) Add(name ...string) { *f = append(*f, Feature{Hash(name...), 1}) }

// AddIf adds a feature of value 1 if the condition holds.
func (f *Features) AddIf(condition bool, name ...string) {
	if condition {
		f.Add(name...)
	}
}

// AddValue adds a feature with a real value.
func (f *Features) AddValue(value float64, name ...string) {
	if value != 0 {
		*f = append(*f, Feature{Hash(name...), float32(value)})
	}
}

// Hash returns the id of a feature's name: FNV-1a, with a step between the parts.
func Hash(name ...string) uint32 {
	const basis, prime, divider = 2166136261, 16777619, 0xff
	h := uint32(basis)
	for _, part := range name {
		for i := range len(part) {
			h = (h ^ uint32(part[i])) * prime
		}
		h = (h ^ divider) * prime
	}
	return h
}

// Merge sums the values of each feature that was added more than once, which makes training faster.
func (f *Features) Merge() {
	slices.SortFunc(*f, func(a, b Feature) int { return cmp.Compare(a.ID, b.ID) })
	merged := (*f)[:0]
	for _, next := range *f {
		if n := len(merged); n > 0 && merged[n-1].ID == next.ID {
			merged[n-1].Value += next.Value
		} else {
			merged = append(merged, next)
		}
	}
	*f = merged
}
