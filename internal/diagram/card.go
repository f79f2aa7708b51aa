package diagram

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/internal/diagram/layout"
)

const (
	smallText   = 11.5
	stripHeight = 19
	lineHeight  = 14
	padding     = 7
	maxDetails  = 4
)

// A card is a box with its text broken into lines.
type card struct {
	Box
	// lines holds the title's and then the details'.
	lines      []line
	titleLines int
}

type line struct {
	font
	text string
}

func newCard(box Box, width int, prose bool) card {
	title, limit := font{size: 12.5, bold: true}, 2
	if prose {
		title.bold, limit = false, 6
	}
	c := card{Box: box}
	for _, text := range title.wrap(box.Title, width-2*padding, limit) {
		c.lines = append(c.lines, line{title, text})
	}
	c.titleLines = len(c.lines)
	for _, d := range box.Details[:min(len(box.Details), maxDetails)] {
		f := font{size: smallText, code: d.Code}
		c.lines = append(c.lines, line{f, f.cut(d.Text, width-2*padding)})
	}
	return c
}

// height returns what the card needs for its title, and for details while it has at most limit lines.
func (c card) height(limit int) int {
	return stripHeight + padding + lineHeight*max(c.titleLines, min(len(c.lines), limit))
}

// fill returns the lines for a number of rows.
func (c card) fill(rows, width int) []line {
	if len(c.lines) >= rows {
		return c.lines[:rows]
	}
	lines, f := slices.Clone(c.lines), font{size: smallText - 0.5, italic: true}
	// One line of a sentence says too little.
	if spare := rows - len(lines); spare > 1 {
		for _, text := range f.wrap(c.Filler, width-2*padding, spare) {
			lines = append(lines, line{f, text})
		}
	}
	return lines
}

// card draws as many lines as the rectangle holds.
func (c *canvas) card(card card, r layout.Rect) {
	if card.Anchor != "" {
		c.printf(`<a href="#%s">`, escape(url.PathEscape(card.Anchor)))
		defer c.printf("</a>")
	} else if card.Path != "" {
		c.printf(`<a href="%s">`, escape(card.Path))
		defer c.printf("</a>")
	}
	c.printf(`<g transform="translate(%d %d)">`, r.X, r.Y)
	c.tooltip(card.Tooltip)
	ground, strip, letters := card.Class.Tint(94), card.Class.Tint(0), "#fff"
	if card.Unsure {
		ground, strip, letters = "#fff", card.Class.Tint(88), card.Class.Tint(0)
	}
	c.rect(layout.Rect{W: r.W, H: r.H}, 5, ground, "none")
	c.printf(`<path d="M0 %dV5q0-5 5-5H%dq5 0 5 5V%dZ" fill="%s"/>`, stripHeight, r.W-5, stripHeight, strip)
	c.border(layout.Rect{W: r.W, H: r.H}, card.Class.Tint(0), card.Unsure)
	// The inner viewport clips text that a wide face would carry over the border.
	c.printf(`<svg width="%d" height="%d">`, r.W-1, r.H)
	c.strip(card.Box, r.W, letters)
	for i, l := range card.fill((r.H-stripHeight-padding)/lineHeight, r.W) {
		colour := inkColour
		if i >= card.titleLines {
			colour = faintColour
		}
		c.text(padding, stripHeight+(i+1)*lineHeight, l.font, colour, l.text)
	}
	c.printf("</svg></g>\n")
}

// strip writes the number, class and tag along the top of a box.
func (c *canvas) strip(box Box, width int, colour string) {
	const baseline, gap, smallest = 14, 5, 9.5
	plain, bold, x := font{size: smallText}, font{size: 12.5, bold: true}, padding
	if box.Number > 0 {
		number := strconv.Itoa(box.Number)
		c.text(x, baseline, bold, colour, number)
		x += bold.width(number) + gap
	}
	tag := plain.cut(box.Tag, width/2)
	c.anchored(width-padding+2, baseline, plain, colour, "end", tag)
	// "Command and Control" fits beside a sub-technique's id only in smaller letters.
	room := width - padding - x - plain.width(tag)
	for plain.size > smallest && plain.width(box.Class.Name) > room {
		plain.size -= 0.5
	}
	c.text(x, baseline, plain, colour, plain.cut(box.Class.Name, room))
}
