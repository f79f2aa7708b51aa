package html

import (
	"golang.org/x/net/html/atom"
)

// minProseBytes tells a sentence from a label.
const minProseBytes = 60

// findArticle returns the element that holds the article, and settles what within it is clutter.
func findArticle(page *node) *node {
	core := findCore(page)
	// Whatever holds the core is layout, however it is named, and so are other sections built like it.
	layout := map[string]bool{}
	for n := core; n != nil; n = n.parent {
		if class := n.attribute("class"); n.kind != content && n.kind != hidden && class != "" {
			layout[class] = true
		}
		n.kind = content
	}
	page.walk(func(n *node) bool {
		if n.kind != content && n.kind < hidden && layout[n.attribute("class")] || belongs(n, core) {
			n.kind = content
		}
		return n.kind == content
	})
	return widen(core)
}

// belongs reports whether something marked as clutter is part of the article after all.
func belongs(n, core *node) bool {
	if n.kind == content || n.kind == comments || n.kind == invisible || n.holds.links*3 > n.holds.text {
		return false
	}
	if n.holds.listed > 0 && n.holds.tables+n.holds.listings > 0 {
		// A highlighter hides the plain copy of what it shows.
		return n.kind != hidden || n.holds.tables > 0
	}
	inArticle := n.within(isSectioning) || n.parent == core && core.tag != atom.Body
	switch n.kind {
	case margin:
		return inArticle && n.holds.indicators > 0 || n.holds.h1s > 0 && n.holds.links == 0
	case sidebar:
		return inArticle && n.holds.links == 0 && (n.holds.indicators > 0 || n.parent == core && n.holds.text > minProseBytes)
	case foreign:
		return inArticle && n.holds.links == 0 && n.holds.indicators > 0
	default:
		return false
	}
}

// findCore returns the element that has the most prose close beneath it.
func findCore(page *node) *node {
	core, best := page, 0.0
	// visit returns the prose in n itself, and that one and two levels of blocks further down.
	var visit func(n *node, weight float64) [3]float64
	visit = func(n *node, weight float64) (prose [3]float64) {
		if n.kind == invisible {
			return prose
		}
		weight *= trust(n, page)
		for _, child := range n.children {
			below := visit(child, weight)
			switch {
			case child.kind != content:
			case isBlock(child.tag):
				prose[1] += below[0]
				prose[2] += below[1] + below[2]/2
			default:
				prose[1] += below[1]
				prose[2] += below[2]
			}
		}
		prose[0] = float64(ownProse(n))
		if score := weight * (prose[0]*0.9 + prose[1] + prose[2]/2); score > best && !n.inData && canHoldArticle(n) {
			core, best = n, score
		}
		return prose
	}
	visit(page, 1)
	return core
}

func canHoldArticle(n *node) bool {
	switch n.tag {
	case atom.Body, atom.Main, atom.Article, atom.Section, atom.Div, atom.Td, atom.Form, atom.Noscript, atom.Center:
		return true
	default:
		return false
	}
}

// trust discounts the prose in clutter. It does not rule it out, as sites wrap
// whole pages in a form, a header or a class such as "sidebar-layout".
func trust(n, page *node) float64 {
	switch {
	case n.kind == content, n.kind != hidden && n.holds.h1s > 0 && n.holds.text*3 > page.holds.text:
		return 1
	case n.holds.h1s < page.holds.h1s && n.holds.text < 1000 && n.kind != sidebar && (n.holds.indicators == 0 || n.kind >= comments):
		return 0 // a notice can outweigh a report that is only a table
	case n.kind == comments:
		return 0.01
	case n.kind == hidden, n.holds.text*2 < page.holds.text:
		return 0.1
	default:
		return 0.3
	}
}

// ownProse returns the length of the text directly in a block, if it reads as prose or data.
func ownProse(n *node) int {
	if !isBlock(n.tag) || n.headingLevel() > 0 {
		return 0
	}
	own := inlineText(n)
	if length := own.text - own.links; length >= minProseBytes || own.indicators > 0 || n.tag == atom.Pre || n.tag == atom.Td {
		return length
	}
	return 0
}

// inlineText measures the text in n that is in no block below it.
func inlineText(n *node) (own tally) {
	for _, child := range n.children {
		switch {
		case child.text != "":
			own.add(child.holds)
		case child.kind == content && !isBlock(child.tag):
			own.add(inlineText(child))
		}
	}
	return own
}

// A worth is what a part of the page would add to the article.
type worth struct{ prose, links, indicators int }

// worthOf measures the content in n, less what is in skip.
func worthOf(n, skip *node) (w worth) {
	n.walk(func(c *node) bool {
		if c == skip || c.kind != content {
			return false
		}
		if isBlock(c.tag) {
			own, prose := inlineText(c), ownProse(c)
			w.prose += prose
			w.indicators += own.indicators
			if c.headingLevel() > 0 && c.holds.links == 0 && announcesIndicators(c.line()) {
				w.indicators++
			}
			if prose == 0 {
				w.links += own.links
			}
		}
		return true
	})
	return w
}

// widen goes up from the core to take in the article's other sections.
func widen(core *node) *node {
	article, size := core, worthOf(core, nil).prose
	gain, bounded := 0, false
	for n := core; n.parent != nil; n = n.parent {
		// Beyond the element that the page itself calls the article, only a large gain is believed.
		bounded = bounded || n.tag == atom.Main || n.tag == atom.Article
		added := worthOf(n.parent, n)
		gain += added.prose - added.links
		declared := !bounded && n.parent.tag == atom.Article
		if declared || added.indicators > 0 || gain >= 0 && !bounded || gain > size/2 {
			article, size, gain = n.parent, size+max(gain, 0), 0
		}
	}
	return article
}
