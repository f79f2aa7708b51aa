package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// chooseSpaces returns how many spaces stand before each word of a line, and one more
// entry for its end. Many files draw no spaces, so a gap may be one or may be kerning.
func chooseSpaces(row []page.Word) []int {
	spaces := make([]int, len(row)+1)
	// A line that draws its spaces needs a wider gap to show one that it does not.
	narrowest := float32(0.12)
	if slices.ContainsFunc(row[1:], func(w page.Word) bool { return w.Spaced }) {
		narrowest = 0.15
	}
	for i := 1; i < len(row); i++ {
		spaces[i] = spacesBetween(&row[i-1], &row[i], narrowest)
	}
	start := 0
	for i := 1; i <= len(row); i++ {
		if i < len(row) && !row[i].Spaced && gap(&row[i-1], &row[i]) < 0.45 {
			continue
		}
		if chain := row[start:i]; len(chain) > 1 && (isLetterSpaced(chain) || isBrokenHash(chain)) {
			clear(spaces[start+1 : i])
		}
		start = i
	}
	return spaces
}

func spacesBetween(a, b *page.Word, narrowest float32) int {
	width := gap(a, b)
	switch {
	case a.Font.Mono && b.Font.Mono && width > 0.8 && !isIdeographic(a.Text):
		advance := (a.Right - a.Left) / float32(utf8.RuneCountInString(a.Text))
		return cellsIn(b.Left-a.Right, max(advance, 0.4*a.Size), 1)
	case b.Spaced:
		// A space with no width is a place to break a long value.
		if width < 0.02 && width > -0.05 && (hasDigit(a.Text) || hasDigit(b.Text)) {
			return 0
		}
	case width > 0.45:
	case isIdeographic(a.Text) && isIdeographic(b.Text):
		return 0
	case isFootnoteMark(a, b):
	case a.Font != b.Font && b.Apart && width > -0.05 && isPlainWord(b.Text) && !isHex(b.Text) && unicode.IsLetter(lastRune(a.Text)):
	case b.Apart && strings.HasSuffix(a.Text, "f") && isPlainWord(a.Text) && !isHex(a.Text) && width > 0:
		// An f leans into the space after it.
	case width < 0.15 && !b.Apart, width < narrowest:
		return 0
	case a.Font == b.Font && width < kerning(a.Text, b.Text):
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

// kerning returns the widest gap between two words that is no space. It is wide within a hash or address.
func kerning(a, b string) float32 {
	const none, slight, wide = 0, 0.19, 0.24
	last, first := lastRune(a), firstRune(b)
	switch {
	case isHex(a) && isHex(b) && len(a)+len(b) > 12 && !isHashLength(len(a)) && !isHashLength(len(b)):
		return wide
	case first == '@' || first == ']' || last == '[' || strings.HasPrefix(b, "[."):
		return wide
	case first == '.' || unicode.IsDigit(last) && unicode.IsDigit(first):
		return slight
	case len(a) > 1 && strings.ContainsRune(`./@-_\`, last) && (unicode.IsLower(first) || unicode.IsDigit(first) || first == '/'):
		return slight
	}
	return none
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
