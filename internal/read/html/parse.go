package html

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// maxElements bounds memory, as an element costs a hundred times the bytes of its tag.
	maxElements = 1_000_000
	// maxDepth is the parser's own limit.
	maxDepth = 512
)

func parse(source string) (*node, error) {
	if countElements(source) > maxElements {
		return nil, fmt.Errorf("it has more than the limit of %d elements", maxElements)
	}
	// Without scripting, the parser reads what is in <noscript>, which is the whole article on some sites.
	root, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, fmt.Errorf("its elements are nested deeper than the limit of %d", maxDepth)
	}
	return build(root, nil), nil
}

// countElements bounds from above the elements that parsing will make. It allows
// for unclosed formatting tags, which the parser copies into every later block.
func countElements(source string) int {
	if tags := strings.Count(source, "<"); tags*maxDepth <= maxElements {
		return tags
	}
	open := map[atom.Atom]int{}
	elements, unclosed := 0, 0
	tokens := html.NewTokenizer(strings.NewReader(source))
	for elements <= maxElements {
		token := tokens.Next()
		if token == html.ErrorToken {
			break
		}
		name, _ := tokens.TagName()
		tag := atom.Lookup(name)
		switch {
		case token == html.TextToken:
		case token == html.EndTagToken && open[tag] > 0:
			open[tag]--
			unclosed--
		case token != html.EndTagToken && isFormatting(tag):
			open[tag]++
			unclosed++
			elements++
		case isBlock(tag):
			elements += min(unclosed, maxDepth)
			fallthrough
		default:
			if token != html.EndTagToken {
				elements++
			}
		}
	}
	return elements
}

func isFormatting(tag atom.Atom) bool {
	switch tag {
	case atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small,
		atom.Strike, atom.Strong, atom.Tt, atom.U:
		return true
	default:
		return false
	}
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Button, atom.Caption, atom.Center, atom.Dd,
		atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hgroup, atom.Hr,
		atom.Html, atom.Legend, atom.Li, atom.Main, atom.Menu, atom.Nav, atom.Noscript, atom.Ol, atom.P, atom.Pre, atom.Section,
		atom.Summary, atom.Table, atom.Tbody, atom.Td, atom.Textarea, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul, atom.Xmp:
		return true
	default:
		return false
	}
}
