package html

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
)

// isListing accepts preformatted text, and the tables and blocks that highlighters build in its place.
func isListing(n *node) bool {
	switch n.tag {
	case atom.Pre, atom.Xmp, atom.Textarea:
		return true
	case atom.Code:
		// Without <pre>, a style sheet keeps the lines of code that stands alone.
		return n.holds.text == n.parent.holds.text && len(n.children) > 0 && strings.Count(n.children[0].text, "\n") > 1
	case atom.Table, atom.Div:
		for name := range strings.FieldsSeq(n.attribute("class")) {
			switch name {
			case "syntaxhighlighter", "crayon-table", "highlighttable", "rouge-table", "lntable", "hljs-ln",
				"js-file-line-container", "enlighter", "CodeMirror-code", "cm-content":
				return true
			}
		}
		style := strings.ReplaceAll(n.attribute("style"), " ", "")
		return strings.Contains(style+";", "white-space:pre;")
	default:
		return false
	}
}

// isLineNumbers accepts a highlighter's gutter, or one number of it.
func isLineNumbers(n *node) bool {
	class := n.attribute("class")
	if class == "" || n.holds.text == 0 || n.holds.indicators > 0 {
		return false
	}
	named := false
	for _, mark := range []string{"lineno", "line-num", "linenum", "line_num", "gutter", "-nums", "blob-num", "ln-num"} {
		named = named || strings.Contains(class, mark)
	}
	if !named && class != "ln" && class != "lnt" {
		return false
	}
	numbers := true
	n.walk(func(c *node) bool {
		numbers = numbers && strings.Trim(c.text, "0123456789 \t\n\u00a0") == ""
		return numbers && c.kind != invisible
	})
	return numbers
}

func isNumbers(text string) bool { return text != "" && strings.Trim(text, "0123456789, ") == "" }

// listingText returns the lines of a listing with their indentation.
func listingText(n *node) string {
	var text []byte
	endLine := func() {
		if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
	}
	var visit func(n *node)
	visit = func(n *node) {
		if n.tag == atom.Br {
			text = append(text, '\n')
		}
		for i, child := range n.children {
			switch {
			case child.kind >= hidden, child.tag == atom.Button:
			case child.text != "":
				if child.holds.text > 0 || !besideBlock(n.children, i) {
					text = appendVerbatim(text, child.text)
				}
			case isBlock(child.tag):
				endLine()
				visit(child)
				endLine()
			default:
				visit(child)
			}
		}
	}
	visit(n)
	return string(text)
}

// besideBlock reports whether the i-th node borders on a block, where white space only indents the markup.
func besideBlock(nodes []*node, i int) bool {
	return i > 0 && isBlock(nodes[i-1].tag) || i+1 < len(nodes) && isBlock(nodes[i+1].tag)
}

func appendVerbatim(text []byte, more string) []byte {
	for _, r := range more {
		if r == '\u00a0' {
			r = ' '
		}
		if !isZeroWidth(r) {
			text = utf8.AppendRune(text, r)
		}
	}
	return text
}
