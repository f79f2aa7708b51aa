package docx

import (
	"cmp"
	"slices"
	"strings"
)

// isDrawn recognises a table that a converter from PDF made. It has a row for
// each line and spacers between, and only its borders show the real rows.
func isDrawn(rows []row) bool {
	spacers, merged := 0, false
	for _, r := range rows {
		if !r.fixedHeight {
			return false
		}
		if r.ruled() && !slices.ContainsFunc(r.cells, func(c cell) bool { return c.text() != "" }) {
			spacers++
		}
		merged = merged || slices.ContainsFunc(r.cells, func(c cell) bool { return c.continued })
	}
	return spacers > 1 && merged
}

// ruled reports whether a line runs under most of the row, and not just under a word.
func (r row) ruled() bool {
	under := 0
	for _, c := range r.cells {
		if c.ruledBelow {
			under++
		}
	}
	return under*4 > len(r.cells)*3
}

// appendDrawn adds one row for the lines between each pair of rules.
func appendDrawn(blocks []block, rows []row) []block {
	start := 0
	for i, r := range rows {
		if r.ruled() || i == len(rows)-1 {
			blocks, start = append(blocks, joinLines(rows[start:i+1])), i+1
		}
	}
	return blocks
}

func joinLines(rows []row) block {
	// Text sits at the foot of its merged cell, so that is its line.
	type piece struct {
		text                 string
		line, column, within int
	}
	var pieces []piece
	var joined block
	for i, r := range rows {
		within := 0
		joined.text = cmp.Or(joined.text, r.pageBreak())
		for column, c := range r.cells {
			if text := c.text(); text != "" {
				line := i
				for !c.continued && line+1 < len(rows) && column < len(rows[line+1].cells) && rows[line+1].cells[column].continued {
					line++
				}
				pieces = append(pieces, piece{text, line, column, within})
			}
			if c.ruledRight {
				within++
			}
		}
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Or(a.within-b.within, a.line-b.line, a.column-b.column) })
	var text strings.Builder
	for i, p := range pieces {
		text.WriteString(p.text)
		switch {
		case i+1 == len(pieces) || pieces[i+1].within != p.within:
			joined.cells = append(joined.cells, text.String())
			text.Reset()
		case pieces[i+1].line != p.line:
			text.WriteByte('\n')
		default:
			text.WriteByte(' ')
		}
	}
	return joined
}
