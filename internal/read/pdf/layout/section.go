package layout

import (
	"cmp"
	"slices"
	"strings"
)

// A section is a run of bands that one gutter divides.
type section struct {
	bands  []band
	gutter span
	// left and right hold the pieces on each side, in the file's order.
	left, right []piece
	// returns counts how often the file goes back from the right side to the left, and further down.
	returns int
	// straddling counts the bands with text on both sides.
	straddling int
	// ruled says for each band whether a rule crosses the gutter above it; the last entry is for below.
	ruled []bool
}

type sectionKind int

const (
	plain sectionKind = iota
	sideBySide
	tabular
)

func newSection(bands []band, g span, r rules) section {
	s := section{bands: bands, gutter: g, ruled: make([]bool, len(bands)+1)}
	pieces := piecesOf(bands)
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.order, b.order) })
	for i := 1; i < len(pieces); i++ {
		if a, b := &pieces[i-1], &pieces[i]; a.left > g.middle() && b.left < g.middle() && b.baseline > a.baseline {
			s.returns++
		}
	}
	s.left, s.right = splitAt(pieces, g)

	const padding = 1.5
	above := bands[0].top - padding*bands[0].size
	for i := range bands {
		s.ruled[i] = r.across(above, bands[i].top, g)
		above = bands[i].bottom
		if bands[i].straddles(g) {
			s.straddling++
		}
	}
	s.ruled[len(bands)] = r.across(above, above+padding*bands[len(bands)-1].size, g)
	return s
}

func splitAt(pieces []piece, g span) (left, right []piece) {
	for _, p := range pieces {
		if p.left < g.middle() {
			left = append(left, p)
		} else {
			right = append(right, p)
		}
	}
	return left, right
}

// kind tells a table from columns of text, and both from a chance alignment of spaces.
func (s *section) kind() sectionKind {
	if len(s.left) == 0 || len(s.right) == 0 {
		return plain
	}
	const longestCell = 10
	inner := count(s.ruled[1:len(s.bands)])
	lesser := min(len(s.left), len(s.right))
	// A rule now and then is decoration; a table has one every few lines.
	gridded := inner >= 2 && (s.returns > 0 || 2*inner >= s.straddling) && inner*longestCell >= lesser
	switch {
	case s.isListing():
		return plain
	case isProse(s.left) && isProse(s.right) && (!gridded || s.returns == 0):
		return sideBySide
	case gridded, count(s.ruled) >= 2 && lesser <= longestCell && max(len(s.left), len(s.right)) <= 3*longestCell:
		return tabular
	case s.returns > 0 && s.straddling >= 2 && s.returns*longestCell >= lesser:
		if s.gutter.width() < s.bands[0].size && s.straddling < 3 && !isValue(lastWord(s.left[0].text)) {
			return plain
		}
		return tabular
	case s.straddling == 1 && len(makeLines(s.straddler().pieces)) == 1 && (lesser == 1 || s.returns > 0):
		if s.right[len(s.right)-1].baseline <= s.straddler().bottom || s.left[len(s.left)-1].order > s.right[0].order {
			return plain
		}
	}
	return sideBySide
}

func (s *section) straddler() *band {
	return &s.bands[slices.IndexFunc(s.bands, func(b band) bool { return b.straddles(s.gutter) })]
}

// isListing reports whether the gutter is only the alignment within a piece of code.
func (s *section) isListing() bool {
	marked := 0
	for _, side := range [][]piece{s.left, s.right} {
		for i := range side {
			if side[i].mono < side[i].chars {
				return false
			}
			if looksLikeCode(side[i].text) {
				marked++
			}
		}
	}
	return s.returns > 0 && 2*marked >= s.straddling
}

// isProse reports whether most of the text is in lines of many words that fill a column.
func isProse(pieces []piece) bool {
	const fewestLines, fewestWords, fewestIdeographs = 3, 4, 12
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

func count(flags []bool) int {
	n := 0
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}
