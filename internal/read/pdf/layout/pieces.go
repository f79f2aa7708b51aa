package layout

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// A piece is a stretch of one line that no column or cell border can lie within.
type piece struct {
	text string
	span
	baseline, size float32
	// order is the piece's place in the file, which nearly always draws one cell or column at a time.
	order int
	// chars counts characters other than spaces, and bold and mono those in such fonts.
	chars, bold, mono int
	// startsMono and endsMono describe the first and last word.
	startsMono, endsMono bool
	// advance is the mean width of a character.
	advance float32
	// spaced says that the file drew a space before the piece.
	spaced bool
	// dotted says that a drawn bullet stands before the piece.
	dotted bool
}

func (p *piece) top() float32    { return p.baseline - 0.7*p.size }
func (p *piece) bottom() float32 { return p.baseline + 0.1*p.size }

func makePieces(words []page.Word, r rules) []piece {
	var pieces []piece
	for row := range runs(words, func(_, a, b *page.Word) bool { return follows(a, b) }) {
		spaces := chooseSpaces(row)
		stretch := justifiedGap(row)
		start := 0
		for i := 1; i <= len(row); i++ {
			if i == len(row) || parted(row[start:i], &row[i], spaces[i], stretch, r) {
				pieces = append(pieces, newPiece(row[start:i], spaces[start:i], len(pieces)))
				start = i
			}
		}
	}
	return pieces
}

// follows reports whether b comes after a on the same line.
func follows(a, b *page.Word) bool {
	size := max(a.Size, b.Size)
	return abs(a.Baseline-b.Baseline) < 0.5*size &&
		(b.Left > a.Left && b.Right > a.Right-0.5*size || isRightToLeft(a.Text) || isRightToLeft(b.Text))
}

// gap returns the distance between two words, as a share of their size.
func gap(a, b *page.Word) float32 {
	return max(b.Left-a.Right, a.Left-b.Right) / max(a.Size, b.Size)
}

// parted reports whether a cell or column might end between some words and the next.
func parted(words []page.Word, b *page.Word, spaces int, stretch float32, r rules) bool {
	a := &words[len(words)-1]
	width := gap(a, b)
	switch {
	case width < 0.2:
		return false
	case r.divide(a, b):
		return true
	case len(words) == 1 && isMarker(a.Text):
		return width > 3.5
	case spaces == 0:
		return false
	case b.Spaced, a.Font.Mono && b.Font.Mono:
		return width > max(0.9, stretch)
	}
	return width > max(0.45, stretch)
}

// justifiedGap returns how wide a space may be in a line of prose that was stretched to fit.
func justifiedGap(row []page.Word) float32 {
	var gaps []float32
	plain := 0
	for i := 1; i < len(row); i++ {
		if width := gap(&row[i-1], &row[i]); width > 0.15 {
			gaps = append(gaps, width)
			if isPlainWord(row[i].Text) {
				plain++
			}
		}
	}
	if len(gaps) < 2 || plain == 0 {
		return 0
	}
	slices.Sort(gaps)
	usual := gaps[(len(gaps)-1)/2]
	if even := gaps[len(gaps)-1] < 1.15*usual; even || len(gaps) > 2 && 2*plain >= len(gaps) {
		return min(1.5*usual, 3)
	}
	return 0
}

func newPiece(words []page.Word, spaces []int, order int) piece {
	p := piece{
		span: span{words[0].Left, words[0].Right}, order: order, spaced: words[0].Spaced,
		startsMono: words[0].Font.Mono, endsMono: words[len(words)-1].Font.Mono,
	}
	var text strings.Builder
	var inked float32
	longest := 0
	for i := range words {
		w := &words[i]
		if i > 0 {
			text.WriteString(strings.Repeat(" ", spaces[i]))
		}
		text.WriteString(w.Text)
		n := utf8.RuneCountInString(w.Text)
		p.chars += n
		if w.Font.Bold {
			p.bold += n
		}
		if w.Font.Mono && !isIdeographic(w.Text) {
			p.mono += n
		}
		// The longest word is no bullet, footnote mark or initial.
		if n > longest {
			longest, p.size, p.baseline = n, w.Size, w.Baseline
		}
		inked += w.Right - w.Left
		p.span = p.join(span{w.Left, w.Right})
	}
	p.text = withholdGarbled(text.String())
	p.advance = max(inked/float32(max(p.chars, 1)), 0.2*p.size)
	return p
}

// markDotted finds the pieces that a drawn bullet stands before.
func markDotted(pieces []piece, dots []page.Box) {
	slices.SortFunc(dots, func(a, b page.Box) int { return cmp.Compare(a.Top, b.Top) })
	for i := range pieces {
		p := &pieces[i]
		near := dots[sort.Search(len(dots), func(i int) bool { return dots[i].Top >= p.top() }):]
		for _, dot := range near[:min(len(near), 8)] {
			before := p.left - dot.Right
			if dot.Bottom <= p.bottom() && dot.Width() < 0.6*p.size && before > 0.2*p.size && before < 1.6*p.size {
				p.dotted = true
			}
		}
	}
}
