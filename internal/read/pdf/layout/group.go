package layout

import (
	"strings"
	"unicode"
)

// A group holds the lines of one block.
type group []line

// makeGroups divides a stream into blocks.
func makeGroups(stream []line, m measure) []group {
	var groups []group
	start := 0
	for i := 1; i <= len(stream); i++ {
		if i == len(stream) || !m.continues(stream[start:i], &stream[i]) {
			groups = append(groups, stream[start:i])
			start = i
		}
	}
	return groups
}

// marker returns the bullet or counter that a line starts with.
func (l *line) marker() string {
	word := firstWord(l.text)
	switch {
	case word == l.text && !strings.ContainsRune(bullets, firstRune(word)):
		return ""
	case strings.ContainsRune(bullets, firstRune(word)) && firstRune(word) != '§':
		return string(firstRune(word))
	case isMarker(word) && !l.code:
		return word
	}
	return ""
}

// isBelow reports whether a line stands under another in the same column.
func (l *line) isBelow(above *line) bool {
	return l.page == above.page && l.baseline > above.baseline && l.left < above.frame.right && l.frame.right > above.left
}

// continues reports whether a line belongs to the block before it.
func (m measure) continues(g group, l *line) bool {
	above := &g[len(g)-1]
	switch {
	case l.cells != nil || above.cells != nil || l.dotted || l.page > above.page+1:
		return false
	case g[0].code && above.code && l.code:
		return !l.isBelow(above) || l.baseline-above.baseline < 4.2*m.pitch(l) && abs(l.size-above.size) < 0.2*l.size
	case completesHash(g.tail(), l.text) && (!l.isBelow(above) || l.baseline-above.baseline < 3*l.size):
		return true
	case startsItem(g, l):
		return false
	case !l.isBelow(above):
		return runsOn(g, l)
	case l.baseline-above.baseline > m.pitch(l)+0.22*l.size:
		return false
	case l.code != above.code:
		// Code within a sentence may fill a line.
		return above.isFull(l) && (above.endsMono == l.startsMono || !g[0].code && !endsSentence(above.text))
	case !sameSize(above, l) && above.isMono() == l.isMono():
		// Addresses within a sentence are often set a little smaller.
		return abs(above.size-l.size) < 0.13*l.size && above.isBold() == l.isBold() && above.isFull(l) && !endsSentence(above.text)
	case above.isBold() != l.isBold() && (above.isBold() && len(g) <= 2 || endsSentence(above.text)):
		return above.isFull(l) && unicode.IsLower(firstRune(l.text))
	}
	return !startsParagraph(g, l)
}

// tail returns the text of the last few lines.
func (g group) tail() string {
	if n := len(g); n > 1 && isHex(g[n-1].text) && !isHashLength(len(g[n-1].text)) {
		return g[max(0, n-4):n-1].text() + g[n-1].text
	}
	return g[len(g)-1].text
}

func (g group) text() string {
	texts := make([]string, len(g))
	for i := range g {
		texts[i] = g[i].text
	}
	return strings.Join(texts, "\n")
}

// isCode reports whether most of a block is code, as a sentence may start with a line of it.
func (g group) isCode() bool {
	lead := 0
	for i := range g {
		if g[i].code {
			lead += g[i].chars
		} else {
			lead -= g[i].chars
		}
	}
	return g[0].code && lead > 0
}

func (g group) isItem() bool { return g[0].dotted || g[0].marker() != "" }

func startsItem(g group, l *line) bool {
	marker, above := l.marker(), &g[len(g)-1]
	if marker == "" {
		return false
	}
	if strings.ContainsAny(marker, bullets) {
		return true
	}
	// A dash or number may also be where a sentence happened to wrap.
	return !above.isFull(l) || endsSentence(above.text) || g.isItem() && (l.left < above.left-1 || len(g) == 1 && l.left < above.left+1)
}

// startsParagraph finds the breaks that have no extra space: an indent, or a short last line.
func startsParagraph(g group, l *line) bool {
	above := &g[len(g)-1]
	if g.isItem() && l.left < g[0].left-0.5*l.size && !above.isFull(l) {
		return true
	}
	if !endsSentence(above.text) || unicode.IsLower(firstRune(l.text)) && !isValue(firstWord(l.text)) {
		return !above.isFull(l) && abs(l.left-above.left) > 4*l.size && abs(l.middle()-above.middle()) > l.size
	}
	return !above.isFull(l) || len(g) > 1 && abs(l.left-above.left) > 0.7*l.size
}

// runsOn reports whether the top of a column or page continues the block before it.
func runsOn(g group, l *line) bool {
	above := &g[len(g)-1]
	if !sameSize(above, l) && above.endsMono == l.startsMono && above.isMono() == l.isMono() ||
		above.isBold() != l.isBold() || !above.isFull(l) {
		return false
	}
	if l.code != above.code && above.endsMono != l.startsMono {
		return false
	}
	lower := unicode.IsLower(firstRune(l.text))
	if endsSentence(above.text) {
		return lower && isValue(lastWord(above.text))
	}
	// The longest line of a narrow label always fills its column.
	return above.width() > 12*above.size && (lower || len(g) > 1 || l.page != above.page)
}
