package layout

import (
	"cmp"
	"slices"
)

// A section is a run of bands that one gutter divides.
type section struct {
	bands  []band
	gutter span
	// left and right hold the pieces on each side, in the file's order.
	left, right []piece
	// returns counts how often the file goes back from the right side to the left, and further down.
	returns int
	// tallest holds, for each side, the greatest height in lines that the file draws before it changes sides.
	tallest [2]float32
	// straddling counts the bands with text on both sides.
	straddling int
	// ruled says for each band whether a rule crosses the gutter above it; the last entry is for below.
	ruled []bool
}

func newSection(bands []band, g span, r rules) section {
	s := section{bands: bands, gutter: g, ruled: make([]bool, len(bands)+1)}
	pieces := piecesOf(bands)
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.order, b.order) })
	for i := 1; i < len(pieces); i++ {
		if a, b := &pieces[i-1], &pieces[i]; a.left > g.middle() && b.left < g.middle() && b.baseline > a.baseline {
			s.returns++
		}
	}
	s.measureRuns(pieces)
	s.left, s.right = splitAt(pieces, g)

	const padding = 1.5
	above := bands[0].top - padding*bands[0].size
	for i := range bands {
		s.ruled[i] = r.across(above, bands[i].top, g)
		above = bands[i].bottom
		if bands[i].straddles(g) {
			s.straddling++
		}
	}
	s.ruled[len(bands)] = r.across(above, above+padding*bands[len(bands)-1].size, g)
	return s
}

// measureRuns fills in tallest from the pieces in the file's order.
func (s *section) measureRuns(pieces []piece) {
	g := s.gutter
	first, last := s.bands[len(s.bands)-1].bottom, s.bands[0].top
	for i := range s.bands {
		if b := &s.bands[i]; b.extent().right > g.middle() {
			first, last = min(first, b.top), max(last, b.bottom)
		}
	}
	for run := range runs(pieces, func(_, a, b *piece) bool { return a.left < g.middle() == (b.left < g.middle()) }) {
		top, bottom, side := run[0].baseline, run[0].baseline, 0
		for i := range run {
			top, bottom = min(top, run[i].baseline), max(bottom, run[i].baseline)
		}
		if run[0].left >= g.middle() {
			side = 1
		}
		// Short lines above or below a table make a tall run too, so only those beside the other side count.
		top, bottom = max(top, first), min(bottom, last)
		s.tallest[side] = max(s.tallest[side], min((bottom-top)/(1.3*run[0].size)+1, float32(len(run))))
	}
}

// grid returns the bands of a ruled table, less any columns of text above or below that share its gutter.
func (s *section) grid() (start, end int) {
	start, end = 0, len(s.bands)
	if count(s.ruled) < 3 {
		return start, end
	}
	first, last := slices.Index(s.ruled, true), end
	for !s.ruled[last] {
		last--
	}
	if first > 0 && s.isOtherText(s.bands[:first], s.bands[first].top) {
		start = first
	}
	if last < end && s.isOtherText(s.bands[last:], s.bands[last-1].bottom) {
		end = last
	}
	return start, end
}

// isOtherText reports whether the bands beyond a table's outer rule, at edge, are not a further row.
func (s *section) isOtherText(bands []band, edge float32) bool {
	left, right := splitAt(piecesOf(bands), s.gutter)
	if len(left) == 0 || len(right) == 0 {
		return false
	}
	if min(len(left), len(right)) >= 5 || isProse(left) {
		return true
	}
	near := func(b band) bool { return b.straddles(s.gutter) && max(b.top-edge, edge-b.bottom) < 4*b.size }
	aligned := func(p piece) bool {
		return abs(p.left-right[0].left) < 1 && p.baseline < edge != (right[0].baseline < edge)
	}
	return !slices.ContainsFunc(bands, near) && !slices.ContainsFunc(s.right, aligned)
}

func splitAt(pieces []piece, g span) (left, right []piece) {
	for _, p := range pieces {
		if p.left < g.middle() {
			left = append(left, p)
		} else {
			right = append(right, p)
		}
	}
	return left, right
}

func count(flags []bool) int {
	n := 0
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}
