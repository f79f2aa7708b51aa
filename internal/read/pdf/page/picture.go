package page

// A Picture is an image on a page, cut to the page's edges.
type Picture struct {
	Box Box
	// Density is its pixels to the point.
	Density float32
	// Print is the same for copies of an image. It is zero if it would not tell images apart.
	Print [3]uint32
}

// A View is a part of a page to be drawn. It has a fixed size, so that it can pass between processes.
type View struct {
	// Page counts from 0, and Sheet and Turn are its Box and Turn.
	Page, Turn uint32
	Sheet, Box Box
	// Scale is in pixels to the point.
	Scale float32
	// HideText leaves out the text that is drawn over a picture, which has been read already.
	HideText bool
	// Side, if set, asks for the whole page as a viewer shows it, with so many pixels along its longer side.
	Side uint32
}

// Join returns the least box that holds both.
func (b Box) Join(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Within returns the part of b that lies in c. It has no width or no height if there is none.
func (b Box) Within(c Box) Box {
	left, top := max(b.Left, c.Left), max(b.Top, c.Top)
	return Box{left, top, max(left, min(b.Right, c.Right)), max(top, min(b.Bottom, c.Bottom))}
}

// Area returns the width times the height.
func (b Box) Area() float32 { return b.Width() * b.Height() }
