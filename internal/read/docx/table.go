package docx

import (
	"slices"
	"strconv"
	"strings"
)

// maxSpannedColumns is the most columns that Word allows a table.
const maxSpannedColumns = 63

func (r *bodyReader) table(p *parser, blocks []block) []block {
	first := true
	var visit func()
	visit = func() {
		for e := range p.children() {
			switch e.name {
			case "tr":
				row := row{bodyReader: r}
				row.read(p)
				blocks, first = row.appendTo(blocks, first), false
			case "sdt", "sdtContent", "customXml", "ins":
				visit()
			}
		}
	}
	visit()
	return blocks
}

// A row gathers cells. Those that a merged cell covers are empty, so the others stay under their heads.
type row struct {
	*bodyReader
	cells [][]block
	head  bool
}

func (r *row) read(p *parser) {
	for e := range p.children() {
		switch e.name {
		case "tblHeader":
			r.head = e.on()
		case "gridBefore":
			r.pad(p, e, 0)
		case "tc":
			r.readCell(p)
		case "trPr", "sdt", "sdtContent", "customXml":
			r.read(p)
		}
	}
}

func (r *row) readCell(p *parser) {
	r.count(p, blockOverhead)
	column := len(r.cells)
	r.cells = append(r.cells, nil)
	for e := range p.children() {
		if e.name != "tcPr" {
			r.cells[column] = r.block(p, e, r.cells[column])
			continue
		}
		for e := range p.children() {
			if e.name == "gridSpan" {
				r.pad(p, e, 1)
			}
		}
	}
}

// pad adds the columns that e counts, less those already there.
func (r *row) pad(p *parser, e element, present int) {
	columns, _ := strconv.Atoi(e.attribute("val"))
	for ; columns > present && len(r.cells) < maxSpannedColumns; columns-- {
		r.count(p, blockOverhead)
		r.cells = append(r.cells, nil)
	}
}

// appendTo adds the row. One that only frames its contents gives them up as blocks of their own.
func (r *row) appendTo(blocks []block, first bool) []block {
	contents := slices.Concat(r.cells...)
	if len(r.cells) == 1 && (len(contents) > 1 || len(contents) == 1 && contents[0].format.mono == on) ||
		slices.ContainsFunc(contents, func(b block) bool { return b.cells != nil }) {
		return append(blocks, contents...)
	}
	joined := block{cells: make([]string, len(r.cells))}
	bold := true
	for i, cell := range r.cells {
		var lines []string
		for _, b := range cell {
			// Word notes the one break in each cell that it cuts.
			if at := strings.IndexAny(b.text, pageBreaks); at >= 0 {
				joined.text = b.text[at : at+1]
			}
			if text := b.plainText(); text != "" {
				lines, bold = append(lines, text), bold && b.format.bold == on
			}
		}
		joined.cells[i] = strings.Join(lines, "\n")
	}
	joined.head = r.head || first && bold
	return append(blocks, joined)
}
