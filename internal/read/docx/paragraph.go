package docx

import (
	"strings"
)

// A paragraph gathers runs.
type paragraph struct {
	*bodyReader
	format format
	text   strings.Builder
	// size is the smallest in a run with visible text; plain and light say that one was not monospace, or not bold.
	size         int
	plain, light bool
	// attached holds the text boxes and notes, which follow the paragraph.
	attached []block
	images   []*picture
	// small says that the drawing being read is no larger than a logo.
	small bool
}

// blockOverhead makes a flood of empty paragraphs or cells count against the limit on text.
const blockOverhead = 16

func (r *bodyReader) paragraph(p *parser, blocks []block) []block {
	para := paragraph{bodyReader: r}
	para.read(p, format{})
	r.count(p, blockOverhead)
	f := para.format
	text := para.text.String()
	if strings.TrimSpace(text) != "" {
		f.size, f.mono, f.bold = para.size, toggled(!para.plain), toggled(!para.light)
	}
	if f.page == on {
		text = typedBreak + text
	}
	if text != "" || para.images != nil || f.section != nil || len(blocks) > 0 && blocks[len(blocks)-1].format.mono == on {
		blocks = append(blocks, block{text: text, format: f, pictures: para.images})
	}
	return append(blocks, para.attached...)
}

// read takes in the current element's children; run is the format of the run that they are in.
func (para *paragraph) read(p *parser, run format) {
	for e := range p.children() {
		switch e.name {
		case "pPr":
			para.format.read(p)
			para.format = para.styles.resolve(para.format)
		case "rPr":
			run.read(p)
			run = para.styles.resolve(run)
		case "t":
			para.write(p, p.text(), run.over(para.format))
		case "tab", "ptab":
			para.write(p, "\t", run)
		case "br", "cr":
			if e.attribute("type") == "page" {
				para.write(p, typedBreak, run)
			} else {
				para.write(p, "\n", run)
			}
		case "lastRenderedPageBreak":
			para.write(p, renderedBreak, run)
		case "noBreakHyphen":
			para.write(p, "-", run)
		case "footnoteReference", "endnoteReference":
			key := strings.TrimSuffix(e.name, "Reference") + e.attribute("id")
			para.attached = append(para.attached, para.notes[key]...)
			delete(para.notes, key)
		case "txbxContent":
			para.attached = para.blocks(p, para.attached)
		case "relIds": // SmartArt, whose text has a part of its own
			para.attached = append(para.attached, para.readDiagram(e.attribute("dm"))...)
		case "textpath": // a watermark
			para.attached = append(para.attached, block{text: e.attribute("string")})
		case "extent":
			para.small = isSmall(e)
		case "blip", "imagedata":
			para.count(p, blockOverhead)
			para.images = append(para.images, &picture{id: e.attribute("embed") + e.attribute("id"), small: para.small && e.name == "blip"})
		case "AlternateContent":
			para.readAlternative(p, run)
		case "del", "moveFrom", "sdtPr", "sdtEndPr", "rt":
		default:
			para.pictures = para.pictures || e.name == "drawing" || e.name == "pict"
			para.read(p, run)
		}
	}
}

// readAlternative reads only the first form of something that is stored in several, such as a text box.
func (para *paragraph) readAlternative(p *parser, run format) {
	before := para.textBytes
	for range p.children() {
		if para.textBytes == before {
			para.read(p, run)
		}
	}
}

func (para *paragraph) write(p *parser, text string, run format) {
	if run.hidden == on {
		return
	}
	para.count(p, len(text))
	if visible := strings.TrimSpace(text); visible != "" {
		if para.size == 0 || run.size < para.size {
			para.size = run.size
		}
		para.plain = para.plain || run.mono != on
		para.light = para.light || run.bold != on
		// A footnote's number must not become the last digit of an address.
		if run.raised == on && strings.Trim(visible, "0123456789,") == "" {
			para.text.WriteByte(' ')
		}
	}
	para.text.WriteString(strings.Map(plainRune, text))
}

// plainRune undoes the characters that only steer Word's line breaking, as they would split a value.
func plainRune(r rune) rune {
	switch r {
	case '\u00a0', '\u202f':
		return ' '
	case '\u2011':
		return '-'
	case '\u00ad', '\u200b', '\u2060', '\ufeff':
		return -1
	}
	return r
}
