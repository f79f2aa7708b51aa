package scan

import (
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/prose"
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isSpace(c byte) bool  { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }
func isBlank(c byte) bool  { return c == ' ' || c == '\r' }
func isInk(c byte) bool    { return c > ' ' }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func all(text string, accept func(byte) bool) bool {
	for i := range len(text) {
		if !accept(text[i]) {
			return false
		}
	}
	return text != ""
}

func some(text string, accept func(byte) bool) bool {
	for i := range len(text) {
		if accept(text[i]) {
			return true
		}
	}
	return false
}

// at returns the byte at i, or 0 outside the text.
func (s *scanner) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return 0
	}
	return s.text[i]
}

// skip returns the end of the run of accepted bytes that starts at i.
func (s *scanner) skip(i int, accept func(byte) bool) int {
	for i < len(s.text) && accept(s.text[i]) {
		i++
	}
	return i
}

// peek is like skip for look-aheads: it gives up after limit bytes.
func (s *scanner) peek(i, limit int, accept func(byte) bool) int {
	for end := min(i+limit, len(s.text)); i < end && accept(s.text[i]); {
		i++
	}
	return i
}

// ahead returns up to n bytes from i.
func (s *scanner) ahead(i, n int) string { return s.text[min(i, len(s.text)):min(i+n, len(s.text))] }

// letterSize returns the size of the letter or digit at i, or 0 if there is none.
func (s *scanner) letterSize(i int) int {
	r, size := utf8.DecodeRuneInString(s.text[i:])
	if !prose.IsWordRune(r) {
		return 0
	}
	return size
}

// before returns the words in the n bytes before i.
func (s *scanner) before(i, n int) prose.Phrase { return prose.NewPhrase(s.text[max(0, i-n):i]) }

// nextLine returns the start of the next line's text if the line ends at i, or else 0.
func (s *scanner) nextLine(i int) int {
	const maxIndent = 80
	if i = s.peek(i, 2, isBlank); s.at(i) != '\n' {
		return 0
	}
	if i = s.peek(i+1, maxIndent, isBlank); !isInk(s.at(i)) {
		return 0
	}
	return i
}

// wrapsAt reports whether a line that ends at i may have been cut for lack of room.
func (s *scanner) wrapsAt(i int) bool {
	const fullLine = 56
	if i >= fullLine && !strings.ContainsAny(s.text[i-fullLine:i], "\n\t") {
		return true
	}
	span, _ := s.view.original(i-1, i)
	return s.heads.InCell(span.Start)
}

// unwrapped removes the white space that line breaks put into a value.
func unwrapped(value string) string {
	if !some(value, isSpace) {
		return value
	}
	return strings.Join(strings.Fields(value), "")
}
