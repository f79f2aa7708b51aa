package layout

import (
	"math"
	"slices"
	"strings"
)

// A rowFinder decides at which bands the rows of a table start.
type rowFinder struct {
	section
	// woven says for each band whether the file draws something above it after something from it on.
	// A cell then reaches across the band's top.
	woven []bool
	// barred says whether a rule runs above the band through the whole table.
	barred []bool
	// tight is the widest leading, as a share of the size, between the lines of one cell.
	tight float32
	// padding is the least leading between rows, if rules or extra space set them apart, and else 0.
	padding float32
}

func findRows(s section, r rules) [][]band {
	f := rowFinder{section: s, woven: weave(s.bands), barred: make([]bool, len(s.bands))}
	for i := 1; i < len(s.bands); i++ {
		if s.ruled[i] {
			whole := extentOf(s.bands[i-1 : i+1]).join(span{s.left[0].left, s.gutter.right})
			f.barred[i] = spanned(r.level, s.bands[i-1].bottom, s.bands[i].top, whole.left+2, whole.right-2)
		}
	}
	f.measure()

	var rows [][]band
	start := 0
	for i := 1; i <= len(s.bands); i++ {
		if i == len(s.bands) || f.startsRow(start, i) {
			rows = append(rows, s.bands[start:i])
			start = i
		}
	}
	return rows
}

func weave(bands []band) []bool {
	const longestRow = 60
	woven := make([]bool, len(bands))
	for i := 1; i < len(bands); i++ {
		above, below := 0, math.MaxInt
		for j := max(0, i-longestRow); j < i; j++ {
			above = max(above, bands[j].last)
		}
		for j := i; j < min(len(bands), i+longestRow); j++ {
			below = min(below, bands[j].first)
		}
		woven[i] = above > below
	}
	return woven
}

// leading returns the white above a band, as a share of its size.
func (f *rowFinder) leading(i int) float32 {
	return (f.bands[i].top - f.bands[i-1].bottom) / f.bands[i].size
}

func (f *rowFinder) measure() {
	const loosest = 1.3
	closest := float32(loosest)
	for i := 1; i < len(f.bands); i++ {
		if !f.ruled[i] {
			closest = min(closest, f.leading(i))
		}
	}
	f.tight = max(closest, 0.35) + 0.25

	// Only borders between full rows count, and one of them is just the head's.
	borders, stretch, longest, padding := 0, 0, 0, float32(loosest)
	for i := range f.bands {
		if !f.bands[i].straddles(f.gutter) {
			continue
		}
		if stretch > 0 && (f.ruled[i] || f.leading(i) > f.tight) {
			borders, stretch, padding = borders+1, 0, min(padding, f.leading(i))
		}
		stretch++
		longest = max(longest, stretch)
	}
	// A file that draws cell by cell has woven its wrapped lines already.
	if borders >= 2 && longest <= 4 && count(f.woven) == 0 {
		f.padding = padding
	}
}

func (f *rowFinder) startsRow(start, i int) bool {
	above, b := &f.bands[i-1], &f.bands[i]
	switch {
	case f.barred[i]:
		return true
	case f.woven[i] && f.leading(i) < 6:
		return false
	case f.ruled[i]:
		return true
	}
	first := extentOf(f.bands[start:min(i, start+3)])
	indented := b.inked[0].left > f.bands[start].inked[0].right && b.inked[0].left > first.left+b.size
	if f.leading(i) > f.tight {
		// In a ruled row, a cell may have several paragraphs.
		return !indented || !f.ruled[start] && start > 0 || !slices.Contains(f.ruled[i:min(len(f.ruled), i+30)], true)
	}
	switch {
	case indented:
		return len(b.inked) > 1 && count(f.woven[start:i]) > 0
	case len(b.inked) > len(above.inked) && len(above.inked) == 1 && i == start+1 && above.last < b.first && !f.ruled[start]:
		return true // A caption or the end of a paragraph.
	case f.wraps(f.bands[start:i], b):
		return false
	}
	return f.leading(i) > f.padding-0.2 && (len(b.inked) > 1 || !f.ruled[start] || !f.ruled[i+1])
}

// wraps reports whether a band carries on a hash or address from the cell above it.
func (f *rowFinder) wraps(row []band, b *band) bool {
	const longestValue = 8
	if len(row) > longestValue || len(b.pieces) > mostGutters {
		return false
	}
	for i := range b.pieces {
		p := &b.pieces[i]
		var text strings.Builder
		for _, above := range row {
			for _, q := range above.pieces[:min(len(above.pieces), mostGutters)] {
				if q.left < p.right && q.right > p.left {
					text.WriteString(q.text)
				}
			}
		}
		if carriesOn(text.String(), p.text, len(b.pieces) == 1) {
			return true
		}
	}
	return false
}

// carriesOn reports whether next continues a cell's text. Alone says that other cells have ended.
func carriesOn(text, next string, alone bool) bool {
	if isHex(text) && isHex(next) && len(text) >= 12 {
		if isHashLength(len(text)) {
			return alone && len(text) == 32
		}
		// Two short values of equal length in full rows, such as serial numbers, are not one hash.
		return alone || len(text) > 16 || len(next) != len(text)
	}
	return completesHash(text, next) || alone && isValue(lastWord(text)) && firstWord(next) == next && !endsSentence(next)
}
