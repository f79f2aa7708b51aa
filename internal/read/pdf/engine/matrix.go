package engine

import "github.com/dossier-cti/dossier/internal/read/pdf/page"

// A matrix is an affine map, in PDF's notation.
type matrix struct{ a, b, c, d, e, f float32 }

func (m matrix) apply(x, y float32) (float32, float32) {
	return m.a*x + m.c*y + m.e, m.b*x + m.d*y + m.f
}

// then returns the map that applies m and then n.
func (m matrix) then(n matrix) matrix {
	e, f := n.apply(m.e, m.f)
	return matrix{m.a*n.a + m.b*n.c, m.a*n.b + m.b*n.d, m.c*n.a + m.d*n.c, m.c*n.b + m.d*n.d, e, f}
}

// box maps the rectangle with two opposite corners.
func (m matrix) box(x0, y0, x1, y1 float32) page.Box {
	x0, y0 = m.apply(x0, y0)
	x1, y1 = m.apply(x1, y1)
	return page.Box{Left: min(x0, x1), Top: min(y0, y1), Right: max(x0, x1), Bottom: max(y0, y1)}
}

// A turn is the direction of text: 0 to 3 quarter turns to the left, or slanted.
type turn int

const slanted turn = 4

func (m matrix) turn() turn {
	const tolerance = 0.09 // About five degrees, as a scan may be askew.
	along, across := max(m.a, -m.a), max(m.b, -m.b)
	switch {
	case across <= tolerance*along && m.a >= 0:
		return 0
	case across <= tolerance*along:
		return 2
	case along > tolerance*across:
		return slanted
	case m.b > 0:
		return 1
	}
	return 3
}

// upright returns the map from PDF's coordinates to those of package page, for text with this turn.
func (t turn) upright() matrix {
	switch t {
	case 1:
		return matrix{b: 1, c: 1}
	case 2:
		return matrix{a: -1, d: 1}
	case 3:
		return matrix{b: -1, c: -1}
	}
	return matrix{a: 1, d: -1}
}
