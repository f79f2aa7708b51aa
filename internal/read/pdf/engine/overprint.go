package engine

// An overprint finds the glyphs that are drawn again, a little to one side, for a false bold or a shadow.
// PDFium finds only some of them.
type overprint struct {
	baseline, right float32
	line            []printed
}

type printed struct {
	char   rune
	left   float32
	object uint32
}

// repeats notes a glyph, and reports whether another text object has already drawn it there.
func (o *overprint) repeats(g printed, right float32, s style) bool {
	const lookBack = 200
	near := 0.14 * s.size
	if rise := s.baseline - o.baseline; max(rise, -rise) > near || len(o.line) == 0 {
		o.baseline, o.right, o.line = s.baseline, g.left, o.line[:0]
	}
	if (g.left+right)/2 < o.right {
		for _, old := range o.line[max(0, len(o.line)-lookBack):] {
			// The letters of a ligature share a place, but also an object.
			if old.char == g.char && old.object != g.object && max(old.left-g.left, g.left-old.left) < near {
				return true
			}
		}
	}
	o.line, o.right = append(o.line, g), max(o.right, right)
	return false
}
