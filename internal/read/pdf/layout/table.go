package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// mostColumns keeps a page of scattered text from giving rows of countless empty cells.
const mostColumns = 64

// A row is a table row before it is divided into cells.
type row struct {
	bands  []band
	pieces []piece
	inked  []span
}

// table adds a section's rows. Text with nothing beside it, such as a caption, stays in lines.
func (o *orderer) table(s section, frame span) {
	var rows []row
	for _, bands := range findRows(s, o.rules) {
		pieces := piecesOf(bands)
		rows = append(rows, row{bands, pieces, inked(pieces)})
	}
	alone := func(r *row) bool { return len(r.inked) == 1 && r.inked[0].left < s.gutter.middle() }
	for group := range runs(rows, func(_, a, b *row) bool { return alone(a) == alone(b) }) {
		if alone(&group[0]) {
			for _, r := range group {
				o.lines(r.bands, frame)
			}
			continue
		}
		borders := findBorders(group)
		start := len(o.stream)
		for _, r := range group {
			l := r.line(borders)
			l.page, l.frame = o.page, frame
			o.stream = append(o.stream, l)
		}
		markHead(o.stream[start:])
	}
}

// findBorders returns where the columns meet: in the gaps that more rows respect than cross.
func findBorders(rows []row) []float32 {
	type edge struct {
		at           float32
		inked, white int
	}
	var edges []edge
	for _, r := range rows {
		for i, s := range r.inked {
			edges = append(edges, edge{s.left, 1, -min(i, 1)}, edge{s.right, -1, min(len(r.inked)-1-i, 1)})
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.at, b.at) })

	var borders []float32
	inked, white := 0, 0
	for i, e := range edges[:len(edges)-1] {
		inked, white = inked+e.inked, white+e.white
		if next := edges[i+1]; e.inked < 0 && next.inked > 0 && inked < white && len(borders) < mostColumns {
			borders = append(borders, (e.at+next.at)/2)
		}
	}
	return usedBorders(rows, borders)
}

// usedBorders drops the borders that only part a centred head from the values under it.
func usedBorders(rows []row, borders []float32) []float32 {
	var kept []float32
	left := float32(-1e9)
	for i, border := range borders {
		right := float32(1e9)
		if i+1 < len(borders) {
			right = borders[i+1]
		}
		if slices.ContainsFunc(rows, func(r row) bool { return r.startsIn(left, border) && r.startsIn(border, right) }) {
			kept, left = append(kept, border), border
		}
	}
	return kept
}

func (r *row) startsIn(left, right float32) bool {
	i := sort.Search(len(r.inked), func(i int) bool { return r.inked[i].left >= left })
	return i < len(r.inked) && r.inked[i].left < right
}

func (r *row) line(borders []float32) line {
	cells := make([][]piece, len(borders)+1)
	for _, p := range r.pieces {
		// Pieces above each other stay together, even under a cell that spans columns.
		stack := r.inked[sort.Search(len(r.inked), func(i int) bool { return r.inked[i].right >= p.left })]
		column, _ := slices.BinarySearch(borders, stack.left)
		cells[column] = append(cells[column], p)
	}
	l := line{piece: summarize(r.pieces), cells: make([]string, len(cells))}
	for i, pieces := range cells {
		var texts []string
		for _, inner := range makeLines(pieces) {
			texts = append(texts, inner.text)
		}
		l.cells[i] = withholdWrapped(strings.Join(texts, "\n"))
	}
	return l
}

// markHead decides whether a table's first row names its columns.
func markHead(rows []line) {
	const longestName = 40
	first := &rows[0]
	for _, cell := range first.cells {
		if len(cell) > 2*longestName || slices.ContainsFunc(strings.Fields(cell), isDatum) {
			return
		}
	}
	if len(rows) == 1 {
		first.head = first.isBold()
		return
	}
	second := &rows[1]
	first.head = first.isBold() && !second.isBold()
	named := 0
	for _, cell := range first.cells {
		if len(cell) <= longestName && isColumnName(cell) {
			named++
		}
	}
	// In a table of labels and values, the first column holds such names all the way down.
	first.head = first.head || named >= 2 && !isColumnName(second.cells[0]) || named == len(first.cells) ||
		named == 1 && !isColumnName(first.cells[0]) && len(first.cells) > 2 && first.size != second.size
}

func isDatum(word string) bool {
	return isValue(word) && (hasDigit(word) || strings.Contains(word, "."))
}

func isColumnName(cell string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(cell), func(r rune) bool { return strings.ContainsRune(" \n/()-", r) }) {
		switch strings.TrimSuffix(word, "s") {
		case "name", "type", "description", "indicator", "ioc", "value", "md5", "sha", "sha1", "sha256", "hash", "hashe",
			"file", "filename", "size", "date", "domain", "ip", "url", "id", "technique", "tactic", "comment", "note",
			"use", "detail", "command", "seen", "compiled", "c2", "c&c", "purpose", "context", "family":
			return strings.Count(cell, " ") < 4
		}
	}
	return false
}
