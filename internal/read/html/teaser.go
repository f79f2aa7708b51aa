package html

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// isTeaser accepts a card that advertises another page: a few lines under a heading that is a link.
func isTeaser(n *node) bool {
	const maxTeaserBytes = 600
	if n.holds.headings != 1 || n.holds.links == 0 || !n.isShort(maxTeaserBytes) || n.headingLevel() > 0 ||
		n.holds.listed > 0 || n.holds.h1s > 0 {
		return false
	}
	heading := n
	for heading.headingLevel() == 0 {
		for _, child := range heading.children {
			if child.holds.headings > 0 {
				heading = child
			}
		}
	}
	if heading.tag == atom.H1 || heading.holds.text == 0 || heading.holds.links < heading.holds.text {
		return false
	}
	// A report's own section may have a heading that links to a reference on another site.
	return n.tag == atom.Article || n.find(isPicture) != nil || !strings.Contains(heading.target(), "//") ||
		n.holds.text == heading.holds.text
}

func isPicture(n *node) bool { return n.tag == atom.Img }

// dropTrailers marks the children of n that follow a title such as "Related articles", for as long as they hold links.
func dropTrailers(n *node) {
	level := 0 // of the trailer's title, or 0 outside one
	for _, child := range n.children {
		own := child.headingLevel()
		switch {
		case isBlock(child.tag) && child.holds.text > 0 && child.isShort(40) && !child.inData && isTrailerTitle(strings.ToLower(child.line())):
			if level = own; own == 0 {
				level = 6
			}
		case own > 0 && own <= level, child.holds.listed > 0,
			child.holds.links == 0 && child.holds.text > 0 && child.kind == content:
			level = 0
		}
		if level > 0 && child.holds.text > 0 {
			child.kind = max(child.kind, foreign)
		}
	}
}

func isTrailerTitle(title string) bool {
	switch strings.Trim(title, ":.…! ") {
	case "related", "related articles", "related posts", "related content", "related stories", "related news",
		"related blogs", "related resources", "related reading", "recent posts", "latest posts", "latest articles", "latest news",
		"popular posts", "popular stories", "more stories", "more articles", "suggested articles", "recommended for you",
		"you may also like", "you might also like", "about the author", "read next", "read more", "up next",
		"share", "share this", "share this article", "share this post", "tags", "comments", "leave a reply", "leave a comment":
		return true
	}
	return false
}
