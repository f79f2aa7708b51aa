package layout

import (
	"slices"
	"strings"
)

// markCode finds the lines of listings.
func markCode(stream []line) {
	mono, chars := 0, 0
	for i := range stream {
		l := &stream[i]
		l.code = l.cells == nil && l.isMono() && !l.dotted && !strings.ContainsRune(bullets, firstRune(l.text)) &&
			!strings.HasPrefix(l.text, "o ")
		mono, chars = mono+l.mono, chars+l.chars
	}
	// In a typewritten report the font says nothing.
	if 10*mono > 9*chars {
		for i := range stream {
			stream[i].code = stream[i].code && !isSentence(stream[i].text)
		}
		for i := 1; i < len(stream); i++ {
			above, l := &stream[i-1], &stream[i]
			l.code = l.code && (above.code || above.cells != nil || endsSentence(above.text) || looksLikeCode(l.text))
		}
	}
	// Detection rules are code in any font.
	for i := 0; i < len(stream); i++ {
		n := max(yaraLines(stream[i:]), sigmaLines(stream[i:]))
		for j := range n {
			stream[i+j].code = stream[i+j].cells == nil
		}
		i += max(n-1, 0)
	}
}

func looksLikeCode(text string) bool {
	return strings.ContainsAny(text, "{}$;") || strings.Contains(text, "= ") || strings.HasPrefix(text, "//")
}

func isSentence(text string) bool {
	words := strings.Fields(text)
	plain := 0
	for _, word := range words {
		if isPlainWord(word) {
			plain++
		}
	}
	return plain >= 4 && 2*plain > len(words) && !looksLikeCode(text) && !strings.HasSuffix(words[0], ":")
}

// longestRule bounds the search for a rule's end, in lines.
const longestRule = 300

// yaraLines returns the length of the YARA rule that the lines start with, or 0.
func yaraLines(lines []line) int {
	text := strings.TrimPrefix(strings.TrimPrefix(lines[0].text, "private "), "global ")
	if !strings.HasPrefix(text, "rule ") || len(lines) < 2 ||
		!strings.Contains(text, "{") && !strings.HasPrefix(lines[1].text, "{") {
		return 0
	}
	condition := false
	for i := range lines[:min(len(lines), longestRule)] {
		condition = condition || strings.Contains(lines[i].text, "condition:")
		if condition && strings.HasSuffix(lines[i].text, "}") {
			return i + 1
		}
	}
	return 0
}

// sigmaLines returns the length of the Sigma rule that the lines start with, or 0.
func sigmaLines(lines []line) int {
	if !strings.HasPrefix(lines[0].text, "title:") {
		return 0
	}
	const longestTail = 12
	closing := []string{"condition:", "fields:", "falsepositives:", "level:", "tags:", "-"}
	end, detection := 0, false
	for i := 1; i < min(len(lines), longestRule); i++ {
		key := firstWord(lines[i].text)
		detection = detection || key == "detection:"
		if key == "title:" || end > 0 && (!slices.Contains(closing, key) || i > end+longestTail) {
			break
		}
		if end > 0 || detection && key == "condition:" {
			end = i + 1
		}
	}
	return end
}

// listing returns the lines of a piece of code, with their indentation and the blank lines between them.
func (m measure) listing(g group) []string {
	// A listing that moves to another column is measured from that column's edge.
	shifts := make([]float32, len(g))
	left, pitch, advance, longest := g[0].left, m.pitch(&g[0]), g[0].advance, 0
	for i := range g {
		l := &g[i]
		if i > 0 {
			shifts[i] = shifts[i-1]
			if l.isBelow(&g[i-1]) {
				pitch = max(min(pitch, l.baseline-g[i-1].baseline), l.size)
			} else if moved := l.frame.left - g[i-1].frame.left; abs(moved) > 12*l.size {
				shifts[i] += moved
			}
		}
		left = min(left, l.left-shifts[i])
		if l.chars > longest {
			longest, advance = l.chars, l.advance
		}
	}
	if !g[0].isMono() {
		advance = 0.278 * g[0].size // The width of a space in most proportional fonts.
	}
	texts := make([]string, len(g))
	for i := range g {
		l := &g[i]
		texts[i] = strings.Repeat(" ", cellsIn(l.left-shifts[i]-left, advance, 0)) + l.text
		if i > 0 && l.isBelow(&g[i-1]) && l.baseline-g[i-1].baseline > 1.8*pitch && !completesHash(g[i-1].text, l.text) {
			texts[i] = "\n" + texts[i]
		}
	}
	return texts
}
