package html

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/dossier-cti/dossier/internal/read/draft"
)

// A writer turns elements into blocks.
type writer struct {
	// draft is nil while the writer gathers a cell or heading, whose blocks become lines.
	draft *draft.Draft
	text  []byte
	// space says that white space is due before the next character.
	space bool
	// item says that the text being gathered starts a list item.
	item bool
	// code counts the bytes of text that came from <code>, and inCode how many such elements are open.
	code, inCode int
}

func (w *writer) children(n *node) {
	for i, child := range n.children {
		if i > 0 && (setsOff(n.children[i-1], child) || setsOff(child, n.children[i-1])) {
			w.space = true
		}
		w.node(child)
	}
}

// setsOff reports whether one element is a whole hash and its neighbour a label, which only a style sheet keeps apart.
func setsOff(hash, label *node) bool {
	if hash.tag != atom.Span || label.tag != atom.Span || hash.holds.indicators == 0 || !hash.isShort(64) || !label.isShort(minProseBytes) {
		return false
	}
	const hexDigits = "0123456789abcdefABCDEF"
	text := label.line()
	return strings.Trim(hash.line(), hexDigits) == "" && strings.Trim(text, hexDigits) != "" && strings.Trim(text, `./\=_-`) == text
}

func (w *writer) node(n *node) {
	switch {
	case n.kind != content:
		if isBlock(n.tag) && n.kind < hidden {
			w.flush()
		}
	case n.text != "":
		w.write(n.text)
	case n.tag == atom.Br:
		w.text, w.space = append(w.text, '\n'), false
	case isListing(n):
		w.listing(n)
	case isBlock(n.tag):
		w.flush()
		w.block(n)
		w.flush()
	default:
		w.inline(n)
	}
}

func (w *writer) block(n *node) {
	switch {
	case w.draft == nil:
		w.children(n)
	case n.headingLevel() > 0 && n.holds.text < maxHeadingBytes:
		w.draft.Heading(n.headingLevel(), strings.TrimRight(gather(n), " #¶"))
	case n.tag == atom.Table:
		w.table(n)
	case n.tag == atom.Li:
		w.item = true
		w.children(n)
		w.flush()
		w.item = false
	default:
		w.children(n)
	}
}

// maxHeadingBytes tells a heading from one whose end tag is missing.
const maxHeadingBytes = 400

func (w *writer) inline(n *node) {
	start := len(w.text)
	switch n.tag {
	case atom.Sup:
		// A footnote's number must not become the last digit of an address.
		w.space = w.space || n.holds.text < 6 && isNumbers(strings.Trim(n.line(), "[]"))
	case atom.Img:
		w.space = true
	case atom.Code, atom.Tt, atom.Samp:
		w.inCode++
		defer func() { w.inCode-- }()
	default:
	}
	w.children(n)
	if n.tag != atom.A {
		return
	}
	target := defangedTarget(n.attribute("href"))
	if target != "" && !strings.Contains(string(w.text[min(start, len(w.text)):]), target) {
		w.write(" (" + target + ")")
	}
}

// write adds text as a browser lays it out: white space collapses, but no-break spaces stay.
func (w *writer) write(text string) {
	start := len(w.text)
	for _, r := range text {
		switch r {
		case ' ', '\n', '\t', '\r', '\f':
			w.space = true
			continue
		case '\u00a0', '\u202f':
			r = ' '
		}
		if isZeroWidth(r) || r >= '\ue000' && r <= '\uf8ff' { // or an icon font's picture
			continue
		}
		if w.space && len(w.text) > 0 && w.text[len(w.text)-1] != '\n' {
			w.text = append(w.text, ' ')
		}
		w.text, w.space = utf8.AppendRune(w.text, r), false
	}
	if w.inCode > 0 {
		w.code += len(w.text) - start
	}
}

// isZeroWidth accepts the hints for line breaking that sites put into long values.
func isZeroWidth(r rune) bool {
	return r == '\u00ad' || r == '\u200b' || r == '\u2060' || r == '\ufeff'
}

// flush ends the block being gathered.
func (w *writer) flush() {
	w.space = false
	if w.draft == nil {
		if len(w.text) > 0 && w.text[len(w.text)-1] != '\n' {
			w.text = append(w.text, '\n')
		}
		return
	}
	text := string(w.text)
	breaks := strings.Count(text, "\n")
	switch {
	case strings.Trim(text, " \n\u200d") == "": // some editors fill an empty paragraph with a joiner
	case breaks > 1 && (w.code+breaks >= len(text) || strings.Count(text, "\n  ") > 1):
		w.draft.Code(text)
	case w.item:
		w.draft.Item(text)
		w.item = false
	default:
		// Some editors divide paragraphs with two <br> only.
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			w.draft.Paragraph(paragraph)
		}
	}
	w.text, w.code = w.text[:0], 0
}

func (w *writer) listing(n *node) {
	w.flush()
	if w.draft == nil {
		w.text = append(w.text, listingText(n)...)
		w.flush()
		return
	}
	w.draft.Code(listingText(n))
}

// gather returns the text in n, with a line for each block.
func gather(n *node) string {
	var w writer
	w.children(n)
	return strings.TrimSpace(string(w.text))
}
