package layout

// deepest bounds how often a region is divided. Real pages need three or four levels.
const deepest = 12

// An orderer puts the lines and table rows of a page in reading order.
type orderer struct {
	rules  rules
	page   int
	stream []line
}

// column adds bands that share a left and right edge.
func (o *orderer) column(bands []band, depth int) {
	if len(bands) > 0 {
		o.region(bands, extentOf(bands), depth)
	}
}

// region adds some of the bands of a column whose edges are frame.
func (o *orderer) region(bands []band, frame span, depth int) {
	var gutters []gutter
	if depth < deepest {
		gutters = findGutters(bands, o.rules)
	}
	if len(gutters) == 0 {
		o.lines(bands, frame)
		return
	}
	sections := make([]section, len(gutters))
	done := 0
	for i, g := range gutters {
		sections[i] = newSection(bands[g.start:g.end], g.span, o.rules)
		// What a table's gutter ran on into belongs with the text beyond, so that is divided afresh.
		if start, end := sections[i].grid(); end-start < g.end-g.start {
			o.region(bands[done:g.start+start], frame, depth+1)
			o.region(bands[g.start+start:g.start+end], frame, depth+1)
			done = g.start + end
		}
	}
	if done == 0 {
		for i, g := range gutters {
			o.region(bands[done:g.start], frame, depth+1)
			o.section(sections[i], frame, depth+1)
			done = g.end
		}
	}
	o.region(bands[done:], frame, depth+1)
}

func (o *orderer) section(s section, frame span, depth int) {
	switch s.kind() {
	case sideBySide:
		o.columns(s, frame, depth)
	case tabular:
		o.table(s, frame, depth)
	case plain:
		o.lines(s.bands, frame)
	}
}

// columns adds the left side of a section and then the right.
func (o *orderer) columns(s section, frame span, depth int) {
	// A gutter also runs past short lines above and below the columns. The file's order shows them up.
	start, end := 0, len(s.bands)
	for start < end && s.bands[start].extent().left > s.gutter.middle() && s.bands[start].last < s.left[0].order &&
		s.right[len(s.right)-1].order > s.left[0].order {
		start++
	}
	for end > start && s.bands[end-1].extent().right < s.gutter.middle() && s.bands[end-1].first > s.right[len(s.right)-1].order &&
		s.left[0].order < s.right[0].order {
		end--
	}
	left, right := splitAt(piecesOf(s.bands[start:end]), s.gutter)
	o.region(s.bands[:start], frame, depth)
	o.column(makeBands(left), depth)
	o.column(makeBands(right), depth)
	o.region(s.bands[end:], frame, depth)
}

func (o *orderer) lines(bands []band, frame span) {
	for i := range bands {
		for _, l := range makeLines(bands[i].pieces) {
			l.page, l.frame = o.page, frame
			o.stream = append(o.stream, l)
		}
	}
}
