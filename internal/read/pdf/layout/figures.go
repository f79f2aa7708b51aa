package layout

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/read/ocr"
	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// figuresOf returns for each page the pictures that may be screenshots: no logos, backgrounds or repeats.
func figuresOf(pages []page.Page) [][]page.Picture {
	copies := map[[3]uint32]int{}
	for i := range pages {
		for _, picture := range pages[i].Pictures {
			copies[picture.Print]++
		}
	}
	figures := make([][]page.Picture, len(pages))
	for i := range pages {
		p := &pages[i]
		for _, picture := range p.Pictures {
			known := picture.Print[0] != 0
			// A picture may be drawn on its own shadow or frame.
			covers := func(other page.Picture) bool { return other.Box.Within(picture.Box).Area() > 0.8*picture.Box.Area() }
			if known && (copies[picture.Print] > ocr.MostCopies || copies[picture.Print] == 0) || !isFigure(picture, p) || i == 0 && len(pages) > 2 && isMasthead(picture, p) {
				continue
			}
			if under := slices.IndexFunc(figures[i], covers); under >= 0 {
				figures[i][under].Density = max(figures[i][under].Density, picture.Density)
			} else {
				figures[i] = append(figures[i], picture)
			}
			delete(copies, picture.Print)
		}
	}
	return figures
}

// isMasthead reports whether a picture is a band across the top of a page, above all but a few words.
func isMasthead(picture page.Picture, p *page.Page) bool {
	const mostWords = 12
	above := 0
	for i := range p.Words {
		if p.Words[i].Baseline < picture.Box.Top {
			above++
		}
	}
	return picture.Box.Bottom < p.Box.Top+0.3*p.Box.Height() && above <= mostWords
}

func isFigure(picture page.Picture, p *page.Page) bool {
	// A picture with fewer pixels is a stretched tint, and one under more words is a background.
	const leastDensity, mostWords = 0.5, 12
	box, margin := picture.Box, 0.08*min(p.Box.Height(), 2*p.Box.Width())
	if !ocr.IsFigure(float64(box.Width()), float64(box.Height())) || picture.Density < leastDensity ||
		box.Bottom < p.Box.Top+margin || box.Top > p.Box.Bottom-margin {
		return false
	}
	over := 0
	for i := range p.Words {
		if w := &p.Words[i]; w.Left >= box.Left && w.Right <= box.Right && w.Baseline > box.Top && w.Baseline < box.Bottom {
			over++
		}
	}
	// A figure that is small for its page cannot be its background, however many labels it has.
	return over <= mostWords || over <= 4*mostWords && box.Area() < 0.5*p.Box.Area() && picture.Density >= 1
}

// box returns what a line or row covers.
func (l *line) box() page.Box {
	if l.cells != nil {
		return page.Box{Left: l.left, Top: l.rowTop, Right: l.right, Bottom: l.rowBottom}
	}
	return page.Box{Left: l.left, Top: l.top(), Right: l.right, Bottom: l.bottom()}
}

func boxOf(lines []line) page.Box {
	box := lines[0].box()
	for i := range lines {
		box = box.Join(lines[i].box())
	}
	return box
}
