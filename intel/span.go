package intel

import "sort"

// A Span is the half-open range of bytes [Start, End) in a Document's text.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Len returns the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Contains reports whether other lies wholly inside s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Overlaps reports whether the two spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Bounds returns s. Types that embed a Span inherit it, which lets [Locate] search them.
func (s Span) Bounds() Span { return s }

// Locate returns the index of the last item that starts at or before offset,
// or -1 if there is none. The items must be in order of their starts.
func Locate[T interface{ Bounds() Span }](items []T, offset int) int {
	return sort.Search(len(items), func(i int) bool { return items[i].Bounds().Start > offset }) - 1
}
