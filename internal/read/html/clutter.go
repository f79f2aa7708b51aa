package html

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"
)

// A kind says what an element is to the article. Later kinds are further from it.
type kind int

const (
	content kind = iota
	// margin is about this page but outside its text: headers, footers and buttons.
	margin
	sidebar
	// foreign is about other pages: menus, teasers and advertisements.
	foreign
	comments
	hidden
	// invisible is never text: scripts, styles and controls.
	invisible
)

func isInvisible(n *node) bool {
	switch n.tag {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Template, atom.Svg, atom.Iframe, atom.Object, atom.Select,
		atom.Datalist, atom.Video, atom.Audio, atom.Canvas, atom.Noembed, atom.Noframes, atom.Rt:
		return true
	default:
		return false
	}
}

// classify goes by an element's own markup and contents. The search for the article may overrule it.
func classify(n *node) kind {
	if n.tag == atom.Html || n.tag == atom.Body || n.parent == nil {
		return content
	}
	if isHidden(n) {
		return hidden
	}
	if isLineNumbers(n) {
		return invisible
	}
	// Highlighters call their tokens "comment" and "tag".
	if n.inData && (!isBlock(n.tag) || n.parent.within(func(a *node) bool { return a.tag == atom.Pre || a.tag == atom.Code })) {
		return content
	}
	k := max(kindOfTag(n), kindOfRole(n.attribute("role")))
	if n.headingLevel() == 0 && n.tag != atom.Td && n.tag != atom.Th && n.tag != atom.Tr && !inSentence(n) {
		k = max(k, kindOfNames(n.attribute("class")))
		if id := n.attribute("id"); !namesSection(n, id) {
			k = max(k, kindOfNames(id))
		}
	}
	if isTeaser(n) {
		k = max(k, foreign)
	}
	dropTrailers(n)
	return k
}

func kindOfTag(n *node) kind {
	switch n.tag {
	case atom.Nav, atom.Menu, atom.Dialog, atom.Form:
		return foreign
	case atom.Aside:
		return sidebar
	case atom.Footer, atom.Label, atom.Textarea:
		return margin
	case atom.Button:
		if n.parent.headingLevel() == 0 && n.holds.headings == 0 {
			return margin
		}
	case atom.Header:
		if !n.parent.within(isSectioning) {
			return margin
		}
	case atom.Noscript:
		return hidden
	default:
	}
	return content
}

func isSectioning(n *node) bool {
	return n.tag == atom.Article || n.tag == atom.Main || n.tag == atom.Section
}

func kindOfRole(role string) kind {
	switch role {
	case "banner", "contentinfo":
		return margin
	case "complementary":
		return sidebar
	case "navigation", "menu", "menubar", "search", "dialog", "alertdialog":
		return foreign
	}
	return content
}

// kindOfNames reads the words in classes or an id.
func kindOfNames(names string) kind {
	k := content
	for name := range strings.FieldsSeq(names) {
		first, _, _ := strings.Cut(name, "-")
		switch first {
		case "tag", "category", "has", "no", "with", "is", "topic":
			continue // a subject or a state, as in "tag-social-engineering"
		}
		if strings.ContainsAny(name, ":[") || strings.Contains(name, "social-engineering") {
			continue
		}
		for word := range nameWords(name) {
			switch word {
			case "ioc", "iocs", "indicator", "indicators", "footnote", "footnotes":
				return content
			}
			k = max(k, kindOfWord(word))
		}
	}
	return k
}

func kindOfWord(word string) kind {
	switch word {
	case "footer", "masthead", "copyright", "toolbar", "bio", "author", "authors", "tags":
		return margin
	case "sidebar":
		return sidebar
	case "nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs", "pagination", "pager", "skip", "toc",
		"cookie", "cookies", "consent", "gdpr", "onetrust", "modal", "popup",
		"share", "sharing", "sharedaddy", "social", "addthis", "newsletter", "subscribe", "subscription", "signup",
		"related", "relatedposts", "recommended", "popular", "trending", "latest", "recent", "teaser", "teasers",
		"ad", "ads", "advert", "advertisement", "sponsor", "sponsored", "promo", "cta":
		return foreign
	case "comment", "comments", "commentlist", "disqus":
		return comments
	}
	return content
}

// nameWords yields the words of kebab-case, snake_case and camelCase names, in lower case.
func nameWords(name string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		start := 0
		for i := 0; i <= len(name); i++ {
			inWord := i < len(name) && (unicode.IsLetter(rune(name[i])) || unicode.IsDigit(rune(name[i])))
			if inWord && (i == 0 || !unicode.IsUpper(rune(name[i])) || !unicode.IsLower(rune(name[i-1]))) {
				continue
			}
			if i > start && !yield(strings.ToLower(name[start:i])) {
				return
			}
			if start = i; !inWord {
				start++
			}
		}
	}
}

// inSentence reports whether n is inline markup in running text, which no class makes clutter.
func inSentence(n *node) bool {
	return !isBlock(n.tag) && (n.parent.tag == atom.P || n.parent.tag == atom.Li || n.parent.headingLevel() > 0)
}

// namesSection reports whether an id was made from the element's heading, as "cookie-theft" may be.
func namesSection(n *node, id string) bool {
	if id == "" || n.holds.headings == 0 {
		return false
	}
	for _, child := range n.children {
		if child.headingLevel() > 0 {
			title := strings.ToLower(child.line())
			return !isTrailerTitle(title) && strings.Contains(id, "-") && strings.Contains(title, strings.ReplaceAll(id, "-", " "))
		}
	}
	return false
}

// isHidden leaves out the panels of tabs and accordions, which a reader can open.
func isHidden(n *node) bool {
	style := strings.ToLower(strings.ReplaceAll(n.attribute("style"), " ", ""))
	state, concealed := n.lookup("hidden")
	concealed = concealed && state != "until-found" ||
		strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
	class := n.attribute("class")
	for name := range strings.FieldsSeq(class) {
		switch name {
		case "sr-only", "visually-hidden", "screen-reader-text", "visuallyhidden":
			return true
		case "hidden", "d-none":
			// Unless another class shows it on wider screens.
			concealed = concealed || !strings.Contains(class, ":") && strings.Count(class, "d-") < 2
		}
	}
	if !concealed || n.attribute("role") == "tabpanel" || n.attribute("role") == "region" {
		return false
	}
	for word := range nameWords(class) {
		switch word {
		case "accordion", "collapse", "collapsible", "tab", "tabs", "pane", "toggle", "spoiler", "expand", "expandable":
			return false
		}
	}
	return true
}
