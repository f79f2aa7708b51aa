package layout

import (
	"cmp"
	"iter"
	"slices"
	"sort"
)

// A span is a horizontal extent.
type span struct{ left, right float32 }

func (s span) width() float32   { return s.right - s.left }
func (s span) middle() float32  { return (s.left + s.right) / 2 }
func (s span) join(t span) span { return span{min(s.left, t.left), max(s.right, t.right)} }

// A band holds pieces whose heights overlap, so that no level line can pass between them.
type band struct {
	pieces []piece
	// inked holds the extents that the pieces cover, from left to right.
	inked       []span
	top, bottom float32
	// size is that of the smallest text.
	size float32
	// first and last are the extremes of the pieces' order.
	first, last int
}

// makeBands sorts pieces into bands, from the top down.
func makeBands(pieces []piece) []band {
	slices.SortFunc(pieces, func(a, b piece) int {
		return cmp.Or(cmp.Compare(a.top(), b.top()), cmp.Compare(a.order, b.order))
	})
	var bands []band
	for start := 0; start < len(pieces); {
		p := &pieces[start]
		b := band{top: p.top(), bottom: p.bottom(), size: p.size, first: p.order, last: p.order}
		end := start + 1
		for ; end < len(pieces) && pieces[end].top() < b.bottom; end++ {
			p = &pieces[end]
			b.bottom, b.size = max(b.bottom, p.bottom()), min(b.size, p.size)
			b.first, b.last = min(b.first, p.order), max(b.last, p.order)
		}
		b.pieces = pieces[start:end:end]
		b.inked = inked(b.pieces)
		bands = append(bands, b)
		start = end
	}
	return bands
}

// inked returns the extents that pieces cover, from left to right.
func inked(pieces []piece) []span {
	spans := make([]span, len(pieces))
	for i := range pieces {
		spans[i] = pieces[i].span
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.left, b.left) })
	merged := spans[:0]
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.left <= merged[last].right {
			merged[last] = merged[last].join(s)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func (b *band) extent() span { return span{b.inked[0].left, b.inked[len(b.inked)-1].right} }

func (b *band) isOneLine() bool { return b.bottom-b.top < 1.25*slices.MaxFunc(b.pieces, bySize).size }

func bySize(a, b piece) int { return cmp.Compare(a.size, b.size) }

// straddles reports whether the band has text on both sides of a gutter.
func (b *band) straddles(g span) bool {
	return b.extent().left < g.middle() && b.extent().right > g.middle()
}

// clearing returns the widest part of s that the band leaves white.
func (b *band) clearing(s span) span {
	var widest span
	i := sort.Search(len(b.inked), func(i int) bool { return b.inked[i].right > s.left })
	for left := s.left; left < s.right; i++ {
		white := span{left, s.right}
		left = s.right
		if i < len(b.inked) {
			white.right, left = min(s.right, b.inked[i].left), b.inked[i].right
		}
		if white.width() > widest.width() {
			widest = white
		}
	}
	return widest
}

func extentOf(bands []band) span {
	extent := bands[0].extent()
	for i := range bands {
		extent = extent.join(bands[i].extent())
	}
	return extent
}

// piecesOf returns a copy of the pieces in some bands.
func piecesOf(bands []band) []piece {
	var pieces []piece
	for i := range bands {
		pieces = append(pieces, bands[i].pieces...)
	}
	return pieces
}

// runs divides items wherever together is false. It is given the run's first and last item and the next.
func runs[T any](items []T, together func(first, last, next *T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		start := 0
		for i := 1; i <= len(items); i++ {
			if i == len(items) || !together(&items[start], &items[i-1], &items[i]) {
				if !yield(items[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

func abs(x float32) float32 { return max(x, -x) }
