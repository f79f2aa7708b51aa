package html

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A node is an element or a piece of text, with what is known of its contents.
type node struct {
	tag        atom.Atom
	attributes []html.Attribute
	// text is set for a piece of text only.
	text     string
	parent   *node
	children []*node
	kind     kind
	// inLink and inData say that the node is within a link to another page, or within a table cell or code.
	inLink, inData bool
	// holds covers everything below, clutter too.
	holds tally
}

// A tally measures part of a page. Lengths are in bytes, without surrounding space.
type tally struct {
	text, links int
	elements    int
	// indicators counts the pieces of text that hold one, and listed those of them in tables and code.
	indicators, listed int
	headings, h1s      int
	tables, listings   int
}

func (t *tally) add(other tally) {
	t.text += other.text
	t.links += other.links
	t.elements += other.elements
	t.indicators += other.indicators
	t.listed += other.listed
	t.headings += other.headings
	t.h1s += other.h1s
	t.tables += other.tables
	t.listings += other.listings
}

func build(source *html.Node, parent *node) *node {
	n := &node{tag: source.DataAtom, attributes: source.Attr, parent: parent}
	if parent != nil {
		n.inLink = parent.inLink || n.tag == atom.A && leavesPage(n.attribute("href"))
		n.inData = parent.inData || parent.tag == atom.Pre || parent.tag == atom.Code || parent.tag == atom.Td
	}
	if source.Type == html.TextNode {
		n.text = source.Data
		n.measureText()
		return n
	}
	if address := protectedEmail(n.attribute("data-cfemail")); address != "" {
		n.children = []*node{build(&html.Node{Type: html.TextNode, Data: address}, n)}
		n.holds = n.children[0].holds
		return n
	}
	if isInvisible(n) {
		n.kind = invisible
	}
	for child := range source.ChildNodes() {
		if child.Type == html.ElementNode || child.Type == html.TextNode {
			c := build(child, n)
			n.children = append(n.children, c)
			if n.kind != invisible {
				n.holds.add(c.holds)
			}
		}
	}
	if n.kind != invisible {
		n.countSelf()
		n.kind = classify(n)
	}
	return n
}

func (n *node) measureText() {
	if n.parent.kind == invisible {
		return
	}
	n.holds.text = len(strings.TrimSpace(n.text))
	if HoldsIndicator(n.text) {
		n.holds.indicators = 1
		if n.inData {
			n.holds.listed = 1
		}
	} else if n.inLink && !looksLikeName(n.text) {
		n.holds.links = n.holds.text
	}
}

func (n *node) countSelf() {
	n.holds.elements++
	switch {
	case n.tag == atom.Table:
		n.holds.tables++
	case n.tag == atom.Pre:
		n.holds.listings++
	case n.headingLevel() > 0:
		n.holds.headings++
		if n.tag == atom.H1 && n.holds.links < n.holds.text {
			n.holds.h1s++
		}
	}
}

// isShort reports whether n holds so little text and markup that reading it again keeps the work linear.
func (n *node) isShort(maxBytes int) bool {
	const maxShortElements = 40
	return n.holds.text <= maxBytes && n.holds.elements <= maxShortElements
}

func leavesPage(href string) bool { return href != "" && href[0] != '#' }

func (n *node) attribute(name string) string {
	value, _ := n.lookup(name)
	return value
}

func (n *node) lookup(name string) (string, bool) {
	for _, a := range n.attributes {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// headingLevel returns 0 for anything but a heading.
func (n *node) headingLevel() int {
	if name := n.tag.String(); len(name) == 2 && name[0] == 'h' && name[1] <= '6' {
		return int(name[1] - '0')
	}
	return 0
}

// walk visits n and, wherever visit returns true, what is below.
func (n *node) walk(visit func(*node) bool) {
	if visit(n) {
		for _, child := range n.children {
			child.walk(visit)
		}
	}
}

// find returns the first node at or below n that satisfies is, or nil.
func (n *node) find(is func(*node) bool) (found *node) {
	n.walk(func(c *node) bool {
		if found == nil && is(c) {
			found = c
		}
		return found == nil
	})
	return found
}

// target returns where the first link in n leads.
func (n *node) target() string {
	if link := n.find(func(c *node) bool { return c.tag == atom.A }); link != nil {
		return link.attribute("href")
	}
	return ""
}

// within reports whether n or one of its ancestors satisfies is.
func (n *node) within(is func(*node) bool) bool {
	for ; n != nil; n = n.parent {
		if is(n) {
			return true
		}
	}
	return false
}

// shownIn reports whether writing the article writes n.
func (n *node) shownIn(article *node) bool {
	for ; n != nil && n.kind == content; n = n.parent {
		if n == article {
			return true
		}
	}
	return false
}

// line returns the visible text below n on one line.
func (n *node) line() string {
	var text strings.Builder
	n.walk(func(c *node) bool {
		if c.tag == atom.Br || isBlock(c.tag) {
			text.WriteByte(' ')
		}
		text.WriteString(c.text)
		return c == n || c.kind != invisible && c.kind != hidden
	})
	return strings.Join(strings.Fields(text.String()), " ")
}
