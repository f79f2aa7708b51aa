package engine

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// lineEndHyphen is what PDFium puts in place of a hyphen at the end of a line.
const lineEndHyphen = 2

// A wordBuilder gathers glyphs into words. It divides at every doubtful gap, and the layout decides.
type wordBuilder struct {
	groups [slanted + 1][]page.Word
	word   page.Word
	turn   turn
	text   []byte
	last   page.Box
	spaced bool
	apart  bool
}

// space notes white space, which the file drew or PDFium inferred.
func (b *wordBuilder) space(drawn bool) {
	b.flush()
	b.spaced, b.apart = b.spaced || drawn, b.apart || !drawn
}

// skip forgets the white space before a glyph that is left out.
func (b *wordBuilder) skip() { b.spaced, b.apart = false, false }

// glyph adds a glyph and returns how many bytes of text it gave.
func (b *wordBuilder) glyph(char rune, box page.Box, s style) int {
	if !b.continues(char, box, s) {
		b.flush()
	}
	if len(b.text) == 0 {
		b.turn = s.turn
		b.word = page.Word{
			Font: &s.font.Font, Size: s.size, Baseline: s.baseline,
			Left: box.Left, Right: box.Right, Spaced: b.spaced, Apart: b.apart,
		}
	}
	before := len(b.text)
	b.text = appendPlain(b.text, char)
	b.word.Left, b.word.Right = min(b.word.Left, box.Left), max(b.word.Right, box.Right)
	b.last = box
	return len(b.text) - before
}

func (b *wordBuilder) continues(char rune, box page.Box, s style) bool {
	if b.word.Font != &s.font.Font || b.turn != s.turn {
		return false
	}
	if s.turn == slanted {
		return true
	}
	if rise := s.baseline - b.word.Baseline; max(rise, -rise) > 0.15*s.size {
		return false
	}
	if char >= 0x590 && unicode.In(char, unicode.Arabic, unicode.Hebrew) {
		return true // These advance leftwards.
	}
	return box.Left-b.word.Right < 0.15*s.size && box.Left > b.last.Left-0.5*s.size
}

func (b *wordBuilder) flush() {
	if len(b.text) == 0 {
		return
	}
	b.word.Text = string(b.text)
	b.groups[b.turn] = append(b.groups[b.turn], b.word)
	b.text, b.spaced, b.apart = b.text[:0], false, false
}

// appendPlain appends a character as someone would type it.
func appendPlain(text []byte, char rune) []byte {
	switch {
	case char > ' ' && char < 0x7f:
		return append(text, byte(char))
	case char == '\u00ad', char == '\u2010', char == '\u2011':
		return append(text, '-') // A soft hyphen that was drawn is a hyphen.
	case char >= '\ufb00' && char <= '\ufb06', char >= '\u2e80' && char <= '\u2fd5':
		// Ligatures, and the radicals that share a glyph with a Chinese character.
		return norm.NFKC.AppendString(text, string(char))
	case unicode.Is(unicode.Cf, char):
		return text
	case unicode.IsControl(char), char == '\ufffe', char == '\uffff':
		char = page.Unknown
	}
	return utf8.AppendRune(text, char)
}

func isSpace(char rune) bool { return (char <= ' ' || char > '~') && unicode.IsSpace(char) }

func isBlank(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }
