package layout

import (
	"cmp"
	"slices"
)

const (
	// narrowestGutter is a share of the text's size.
	narrowestGutter = 0.4
	// mostGutters and mostReach keep the search linear on any page.
	mostGutters = 32
	mostReach   = 200
)

// A gutter is a strip of white that runs down through the bands start..end-1.
type gutter struct {
	span
	start, end int
	// flanked counts the pieces in the bands that have text on both sides.
	flanked int
}

// findGutters returns the best gutters that share no band, from the top down.
func findGutters(bands []band, r rules) []gutter {
	all := traceGutters(bands)
	for i := range all {
		// Columns come apart before the tables within them, whose rules cross their gutters.
		if g := &all[i]; !r.across(bands[g.start].top, bands[g.end-1].bottom, g.span) {
			g.flanked += g.flanked / 2
		}
	}
	slices.SortStableFunc(all, func(a, b gutter) int {
		return cmp.Or(cmp.Compare(b.flanked, a.flanked), cmp.Compare(b.end-b.start, a.end-a.start), cmp.Compare(b.width(), a.width()))
	})
	var chosen []gutter
	taken := make([]bool, len(bands))
	for _, g := range all {
		// A lesser gutter gives up the bands at its ends that a better one has.
		for g.start < g.end && taken[g.start] && !bands[g.start].straddles(g.span) {
			g.start++
		}
		for g.start < g.end && taken[g.end-1] && !bands[g.end-1].straddles(g.span) {
			g.end--
		}
		if g.start == g.end || slices.Contains(taken[g.start:g.end], true) {
			continue
		}
		for i := g.start; i < g.end; i++ {
			taken[i] = true
		}
		chosen = append(chosen, g)
	}
	slices.SortFunc(chosen, func(a, b gutter) int { return cmp.Compare(a.start, b.start) })
	return chosen
}

// traceGutters follows each gap between pieces up and down until text blocks it.
func traceGutters(bands []band) []gutter {
	var open, closed []gutter
	for i := range bands {
		b := &bands[i]
		still := open[:0]
		for _, g := range open {
			if g.pass(b) {
				g.end = i + 1
				still = append(still, g)
			} else {
				closed = append(closed, g)
			}
		}
		open = still
		for j := 1; j < len(b.inked) && len(open) < mostGutters; j++ {
			g := gutter{span: span{b.inked[j-1].right, b.inked[j].left}, start: i, end: i + 1}
			known := func(o gutter) bool { return o.left >= g.left && o.right <= g.right }
			if slices.ContainsFunc(open, known) || !g.pass(b) {
				continue
			}
			for g.start > max(0, i-mostReach) && g.pass(&bands[g.start-1]) {
				g.start--
			}
			open = append(open, g)
		}
	}
	return append(closed, open...)
}

// pass narrows the gutter to get through a band, and reports whether it can.
func (g *gutter) pass(b *band) bool {
	white := b.clearing(g.span)
	if white.width() < narrowestGutter*b.size {
		return false
	}
	g.span = white
	if b.straddles(white) {
		g.flanked += len(b.pieces)
	}
	return true
}
