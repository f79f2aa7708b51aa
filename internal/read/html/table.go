package html

import (
	"strconv"

	"golang.org/x/net/html/atom"
)

// maxSpannedColumns bounds the empty cells that spans add to a row.
const maxSpannedColumns = 32

func (w *writer) table(table *node) {
	var rows []*node
	table.walk(func(n *node) bool {
		switch {
		case n.kind != content:
			return false
		case n.tag == atom.Caption:
			w.node(n)
			return false
		case n.tag == atom.Tr:
			rows = append(rows, n)
		}
		return n.tag != atom.Tr
	})
	// covered counts, for each column, the further rows that a cell above spans.
	var covered [maxSpannedColumns]int
	for i, row := range rows {
		cells := cellsOf(row)
		if isLayout(cells, len(rows)) {
			w.children(row)
			continue
		}
		head := row.parent.tag == atom.Thead || all(cells, isHeaderCell) || i == 0 && len(rows) > 1 && all(cells, isBold)
		w.draft.Row(place(cells, &covered), head && row.holds.indicators == 0)
	}
}

func cellsOf(row *node) []*node {
	var cells []*node
	for _, child := range row.children {
		if (child.tag == atom.Td || child.tag == atom.Th) && child.kind == content {
			cells = append(cells, child)
		}
	}
	return cells
}

// place returns the text of each column. The columns that a span covers are empty, so the others stay under their heads.
func place(cells []*node, covered *[maxSpannedColumns]int) []string {
	var texts []string
	for _, cell := range cells {
		for len(texts) < len(covered) && covered[len(texts)] > 0 {
			texts = append(texts, "")
		}
		start := len(texts)
		texts = append(texts, gather(cell))
		columns, _ := strconv.Atoi(cell.attribute("colspan"))
		for len(texts) < len(covered) && len(texts)-start < columns {
			texts = append(texts, "")
		}
		rows, _ := strconv.Atoi(cell.attribute("rowspan"))
		for column := start; column < min(len(texts), len(covered)); column++ {
			covered[column] = rows
		}
	}
	for column := range covered {
		covered[column] = max(0, covered[column]-1)
	}
	return texts
}

// isLayout reports whether a row only positions its contents, which then keep their own structure.
func isLayout(cells []*node, rows int) bool {
	const longCellBytes, longListingBytes = 2000, 200
	for _, cell := range cells {
		if cell.holds.tables > 0 || cell.holds.headings > 0 && cell.holds.text > maxHeadingBytes ||
			cell.holds.listings > 0 && (len(cells) == 1 || cell.holds.text > longListingBytes) ||
			cell.holds.text > longCellBytes && cell.holds.indicators == 0 {
			return true
		}
	}
	return rows == 1 && len(cells) == 1
}

func all(cells []*node, is func(*node) bool) bool {
	for _, cell := range cells {
		if cell.holds.text > 0 && !is(cell) {
			return false
		}
	}
	return true
}

func isHeaderCell(cell *node) bool { return cell.tag == atom.Th }

func isBold(cell *node) bool {
	bold := 0
	cell.walk(func(n *node) bool {
		if n.tag == atom.B || n.tag == atom.Strong {
			bold += n.holds.text
			return false
		}
		return true
	})
	return bold == cell.holds.text
}
