package layout

import (
	"slices"
	"strings"
)

// tallestCell is the height in lines above which a run of text is more likely a column.
const tallestCell = 10

type sectionKind int

const (
	plain sectionKind = iota
	sideBySide
	tabular
)

// kind tells a table from columns of text, and both from a chance alignment of spaces.
func (s *section) kind() sectionKind {
	switch {
	case len(s.left) == 0 || len(s.right) == 0, s.isListing():
		return plain
	case s.isRuledTable():
		return tabular
	case isProse(s.left) && isProse(s.right):
		return sideBySide
	case s.returns > 0 && s.straddling >= 2 && s.hasShortRuns():
		// Two wide spaces in justified text may happen to be one above the other.
		if s.gutter.width() < s.bands[0].size && s.straddling < 3 && !isValue(lastWord(s.left[0].text)) {
			return plain
		}
		return tabular
	case s.isOneLine():
		return plain
	}
	return sideBySide
}

func (s *section) isRuledTable() bool {
	inner := count(s.ruled[1:len(s.bands)])
	lesser, greater := min(s.tallest[0], s.tallest[1]), max(s.tallest[0], s.tallest[1])
	switch {
	case s.returns == 0 && isProse(s.left) && isProse(s.right):
		return false
	case inner >= 2 && 2*inner >= s.straddling:
		return true
	case lesser > tallestCell, isProse(s.left) && (inner < 2 || greater > tallestCell):
		return false // A rule now and then is decoration, or the frame of a figure.
	case inner >= 2:
		return s.returns > 0 || greater <= tallestCell
	}
	a, b := s.left[0].size, s.right[0].size
	return count(s.ruled) >= 2 && greater <= 3*tallestCell && abs(a-b) < 0.2*max(a, b) && !s.hasItems()
}

// hasShortRuns reports whether the file changes sides as often as the rows of a table would make it.
func (s *section) hasShortRuns() bool {
	lesser := min(len(s.left), len(s.right))
	if s.returns == 1 && (lesser > 6 || s.hasItems() || isProse(s.left)) {
		return false
	}
	return max(s.tallest[0], s.tallest[1]) <= tallestCell+2*float32(s.returns) && 10*s.returns >= lesser
}

// hasItems reports whether the left side holds a list, which a table's first cells seldom do.
func (s *section) hasItems() bool {
	return slices.ContainsFunc(s.left, func(p piece) bool { return p.dotted || isBullet(firstWord(p.text)) })
}

// isOneLine reports whether the gutter is only a wide space in one line.
func (s *section) isOneLine() bool {
	if s.straddling != 1 {
		return false
	}
	b := &s.bands[slices.IndexFunc(s.bands, func(b band) bool { return b.straddles(s.gutter) })]
	// Otherwise the right side goes on below the line, as a column or cell of its own.
	ends := s.right[len(s.right)-1].baseline <= b.bottom || s.left[len(s.left)-1].order > s.right[0].order
	return b.isOneLine() && ends && b.last-b.first < 2*len(b.pieces)
}

// isListing reports whether the gutter is only the alignment within a piece of code.
func (s *section) isListing() bool {
	typed := 0
	for i := range s.bands {
		b := &s.bands[i]
		if !b.straddles(s.gutter) {
			continue
		}
		if !b.isOneLine() || b.last-b.first >= len(b.pieces) {
			return false
		}
		marked, spaced := false, false
		for _, p := range b.pieces {
			if p.mono < p.chars || isHex(p.text) && len(p.text) >= 20 && !isHashLength(len(p.text)) {
				return false
			}
			marked = marked || looksLikeCode(p.text)
			spaced = spaced || p.spaced && p.order > b.first
		}
		if marked || spaced && !s.ruled[i] {
			typed++
		}
	}
	return 2*typed > s.straddling
}

// isProse reports whether most of the text is in lines of many words that fill a column.
func isProse(pieces []piece) bool {
	const fewestLines, fewestWords, fewestIdeographs = 3, 4, 12
	if len(pieces) < fewestLines {
		return false
	}
	var widths []float32
	total := 0
	for i := range pieces {
		total += pieces[i].chars
		widths = append(widths, pieces[i].width())
	}
	slices.Sort(widths)
	full := 0.7 * widths[len(widths)*9/10]
	lines, chars := 0, 0
	for i := range pieces {
		p := &pieces[i]
		wordy := strings.Count(p.text, " ") >= fewestWords-1 && slices.ContainsFunc(strings.Fields(p.text), isPlainWord)
		if p.width() >= full && (wordy || p.chars >= fewestIdeographs && isIdeographic(p.text)) {
			lines++
			chars += p.chars
		}
	}
	return lines >= fewestLines && 10*chars >= 6*total
}
