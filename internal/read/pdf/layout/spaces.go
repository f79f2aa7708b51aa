package layout

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// chooseSpaces returns how many spaces stand before each word of a line, and one more
// entry for its end. Where the file draws its spaces, a small gap without one is kerning.
func chooseSpaces(row []page.Word, drawsSpaces bool) []int {
	spaces := make([]int, len(row)+1)
	for i := 1; i < len(row); i++ {
		spaces[i] = spacesBetween(&row[i-1], &row[i], drawsSpaces)
	}
	start := 0
	for i := 1; i <= len(row); i++ {
		if i < len(row) && row[i].Spaces == 0 && gap(&row[i-1], &row[i]) < 0.45 {
			continue
		}
		if chain := row[start:i]; len(chain) > 1 && (isLetterSpaced(chain) || isBrokenHash(chain)) {
			clear(spaces[start+1 : i])
		}
		start = i
	}
	return spaces
}

func spacesBetween(a, b *page.Word, drawsSpaces bool) int {
	width := gap(a, b)
	switch {
	case a.Font.Mono && b.Font.Mono && width > 0.8 && !isIdeographic(a.Text):
		advance := (a.Right - a.Left) / float32(utf8.RuneCountInString(a.Text))
		return cellsIn(b.Left-a.Right, max(advance, 0.4*a.Size), 1)
	case b.Spaces > 0:
		// A space with no width is a place to break a long value.
		if width < 0.02 && width > -0.05 && (hasDigit(a.Text) || hasDigit(b.Text)) {
			return 0
		}
	case width > 0.45:
	case isIdeographic(a.Text) && isIdeographic(b.Text):
		return 0
	case isFootnoteMark(a, b):
	case drawsSpaces || a.Font.Mono && b.Font.Mono:
		if width < 0.21 || width < 0.3 && withinValue(a.Text, b.Text) {
			return 0
		}
	case width < 0.15 && !b.Apart, width < 0.2 && withinValue(a.Text, b.Text):
		return 0
	}
	return 1
}

// cellsIn returns how many characters fit a width, within reason.
func cellsIn(width, advance float32, least int) int {
	const most = 120
	return max(least, int(min(math.Round(float64(width/advance)), most)))
}

// isFootnoteMark reports whether b is a raised number, which must not lengthen an address before it.
func isFootnoteMark(a, b *page.Word) bool {
	return a.Baseline-b.Baseline > 0.2*a.Size && b.Size < 0.85*a.Size && hasDigit(b.Text)
}

// withinValue reports whether two words look like parts of one hash or address.
func withinValue(a, b string) bool {
	if isHex(a) && isHex(b) {
		return hasDigit(a) && hasDigit(b) || len(a)+len(b) > 12
	}
	const inner = "./:[]@-_\\"
	last, first := a[len(a)-1], b[0]
	switch {
	case first == '.' || first == '@' || first == ']' || strings.HasPrefix(b, "[."):
		return true
	case strings.IndexByte(inner, last) >= 0:
		return (first >= 'a' && first <= 'z' || first >= '0' && first <= '9') && last != ':' && last != ']'
	}
	return hasDigit(a[len(a)-1:]) && hasDigit(b[:1])
}

// isLetterSpaced reports whether words are the single letters of a spread-out one.
func isLetterSpaced(chain []page.Word) bool {
	single := 0
	narrowest, widest := float32(1), float32(0)
	for i := range chain {
		if utf8.RuneCountInString(chain[i].Text) == 1 {
			single++
		}
		if i > 0 {
			width := gap(&chain[i-1], &chain[i])
			narrowest, widest = min(narrowest, width), max(widest, width)
		}
	}
	return single >= 3 && 3*single >= 2*len(chain) && widest-narrowest < 0.15
}

// isBrokenHash reports whether words make a hash, and are not the even groups of a dump.
func isBrokenHash(chain []page.Word) bool {
	length, even := 0, true
	for i := range chain {
		n := len(chain[i].Text)
		if !isHex(chain[i].Text) || isHashLength(n) {
			return false
		}
		length += n
		even = even && n == len(chain[0].Text) && n <= 8
	}
	return isHashLength(length) && !even
}
