package layout

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// A rule is a line at one place on an axis, which runs from and to places on the other.
type rule struct{ at, from, to float32 }

// rules holds a page's lines, each list in order of place.
type rules struct{ level, upright []rule }

// mostRules bounds a search, so that a dense drawing cannot make the layout quadratic.
const mostRules = 200

func newRules(p *page.Page) rules {
	var r rules
	for _, b := range p.Strokes {
		if b.Width() > b.Height() {
			r.level = append(r.level, rule{(b.Top + b.Bottom) / 2, b.Left, b.Right})
		} else {
			r.upright = append(r.upright, rule{(b.Left + b.Right) / 2, b.Top, b.Bottom})
		}
	}
	// The edges of shading divide rows. Its sides say little, as words are shaded too.
	for _, b := range p.Fills {
		r.level = append(r.level, rule{b.Top, b.Left, b.Right}, rule{b.Bottom, b.Left, b.Right})
	}
	return rules{level: joinRules(r.level), upright: joinRules(r.upright)}
}

// joinRules joins the borders that are drawn cell by cell.
func joinRules(parts []rule) []rule {
	const drift, opening = 1, 3
	slices.SortFunc(parts, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	var joined []rule
	for group := range runs(parts, func(first, _, next *rule) bool { return next.at-first.at <= drift }) {
		at := group[0].at
		slices.SortFunc(group, func(a, b rule) int { return cmp.Compare(a.from, b.from) })
		for i, part := range group {
			if last := len(joined) - 1; i > 0 && part.from <= joined[last].to+opening {
				joined[last].to = max(joined[last].to, part.to)
			} else {
				joined = append(joined, rule{at, part.from, part.to})
			}
		}
	}
	return joined
}

// spanned reports whether a rule between two places covers all of from..to.
func spanned(list []rule, after, before, from, to float32) bool {
	list = list[sort.Search(len(list), func(i int) bool { return list[i].at >= after }):]
	for _, r := range list[:min(len(list), mostRules)] {
		if r.at > before {
			break
		}
		if r.from <= from && r.to >= to {
			return true
		}
	}
	return false
}

// across reports whether a level rule between two heights crosses a gutter.
func (r rules) across(top, bottom float32, g span) bool {
	return spanned(r.level, top, bottom, g.left-1, g.right+1)
}

// divide reports whether a cell's border stands between two words of a line.
func (r rules) divide(a, b *page.Word) bool {
	// A frame around one word is hardly taller than the word.
	up, down := a.Baseline-a.Size, a.Baseline+0.3*a.Size
	return spanned(r.upright, a.Right, b.Left, up-a.Size, a.Baseline) ||
		spanned(r.upright, a.Right, b.Left, a.Baseline-0.5*a.Size, down+a.Size)
}
