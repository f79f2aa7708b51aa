package layout

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// A sheet is a page whose words have been gathered into pieces and bands.
type sheet struct {
	box    page.Box
	bands  []band
	rules  rules
	asides [][]piece
	stamps []string
	// hadMargins says that a running header or footer was taken from the page.
	hadMargins bool
}

func newSheet(p *page.Page) sheet {
	s := sheet{box: p.Box, rules: newRules(p), stamps: p.Stamps}
	// The halves of a spread often draw each other's text, outside the page.
	pieces := slices.DeleteFunc(makePieces(p.Words, s.rules), func(c piece) bool {
		return c.left > p.Box.Right || c.right < p.Box.Left || c.top() > p.Box.Bottom || c.bottom() < p.Box.Top
	})
	markDotted(pieces, p.Dots)
	s.bands = makeBands(pieces)
	for _, words := range p.Asides {
		s.asides = append(s.asides, makePieces(words, rules{}))
	}
	return s
}

// appendLines adds the sheet's lines and rows to a stream, in reading order.
func (s sheet) appendLines(stream []line, pageIndex int) []line {
	o := orderer{rules: s.rules, stream: stream, page: pageIndex}
	o.column(s.bands, 0)
	o.rules = rules{}
	for _, pieces := range s.asides {
		o.column(makeBands(pieces), 0)
	}
	return o.stream
}
