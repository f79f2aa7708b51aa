package docx

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

// Page breaks stand in a block's text as characters that XML cannot hold.
const (
	// typedBreak is one that the author asked for, and renderedBreak one that Word saw when it last laid the pages out.
	typedBreak    = "\f"
	renderedBreak = "\v"
	pageBreaks    = typedBreak + renderedBreak
)

// A block is a paragraph or a table row. A row's text holds only the page breaks before it.
type block struct {
	text string
	// format is the paragraph's, with size, bold and mono as all of its runs have them.
	format   format
	cells    []string
	head     bool
	pictures []*picture
}

func (b block) plainText() string {
	return strings.TrimSpace(withoutBreaks(b.text) + strings.Join(b.cells, " "))
}

func withoutBreaks(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, renderedBreak, ""), typedBreak, "\n")
}

// A bodyReader gathers the blocks of the body, or of a note, header or footer.
type bodyReader struct {
	archive *archive
	styles  styles
	// parts holds the names of the parts that the body refers to, by id.
	parts map[string]string
	// notes holds the footnotes and endnotes not yet referred to, by "footnote" or "endnote" and id.
	notes  map[string][]block
	limits limit.Limits
	// textBytes counts the text so far, and a little for each block and cell.
	textBytes int
	// embedded and pictures say that there was an alternative-format chunk, or a drawing.
	embedded, pictures bool
}

func (r *bodyReader) readPart(name string) (blocks []block) {
	r.archive.read(name, func(p *parser) { blocks = r.blocks(p, blocks) })
	return blocks
}

// readDiagram follows no further diagram from within one, as a chain of them would escape the limit on depth.
func (r *bodyReader) readDiagram(id string) []block {
	parts := r.parts
	r.parts = nil
	defer func() { r.parts = parts }()
	return r.readPart(parts[id])
}

func (r *bodyReader) readNotes(name string) {
	r.archive.read(name, func(p *parser) {
		for e := range p.children() {
			r.notes[e.name+e.attribute("id")] = r.blocks(p, nil)
		}
	})
}

// blocks appends the blocks in the current element.
func (r *bodyReader) blocks(p *parser, blocks []block) []block {
	for e := range p.children() {
		blocks = r.block(p, e, blocks)
	}
	return blocks
}

func (r *bodyReader) block(p *parser, e element, blocks []block) []block {
	switch e.name {
	case "p":
		return r.paragraph(p, blocks)
	case "tbl":
		return r.table(p, blocks)
	case "sectPr":
		return append(blocks, block{format: format{section: readSection(p)}})
	case "altChunk":
		r.embedded = true
	case "del", "moveFrom", "Fallback":
	default:
		return r.blocks(p, blocks)
	}
	return blocks
}

func (r *bodyReader) count(p *parser, bytes int) {
	if r.textBytes += bytes; r.textBytes > r.limits.TextBytes && p.err == nil {
		p.err = limit.Exceeded("its text", int64(r.limits.TextBytes))
	}
}
