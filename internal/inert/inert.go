// Package inert makes a report's text safe to show to a person.
package inert

import (
	"strings"
	"unicode"
)

// Line puts text on one line, without the characters that steer a terminal or reorder what it shows.
func Line(text string) string {
	if isPlainLine(text) {
		return text
	}
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, visible(text))), " ")
}

// isPlainLine reports whether text is printable ASCII with single spaces, as most is.
func isPlainLine(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}

// visible drops the characters that show nothing, or reorder what follows them.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Noncharacter_Code_Point) {
			return -1
		}
		return r
	}, text)
}

// Safe returns text as one line that is defanged and cannot steer a terminal.
// Versions are numbers that are known to be no addresses, though they may look like them.
func Safe(text string, versions ...string) string { return Line(defangParts(text, nil, versions)[0]) }
