package markdown

import (
	"bytes"
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
)

// A renderer writes parsed blocks as HTML.
type renderer struct {
	source []byte
	out    strings.Builder
}

func (r *renderer) children(n ast.Node) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		r.block(child)
	}
}

func (r *renderer) block(n ast.Node) {
	switch n := n.(type) {
	case *ast.Heading:
		r.element("h"+strconv.Itoa(n.Level), inline(r.text(n)))
	case *ast.Paragraph, *ast.TextBlock:
		r.element("p", inline(r.text(n)))
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		r.code(r.text(n))
	case *ast.HTMLBlock:
		r.embedded(n)
	case *ast.List:
		r.container("ul", n)
	case *ast.ListItem:
		r.container("li", n)
	case *tables.Table:
		r.container("table", n)
	case *tables.TableHeader:
		r.row(n, "th")
	case *tables.TableRow:
		r.row(n, "td")
	default:
		r.children(n)
	}
}

func (r *renderer) text(n ast.Node) string { return string(n.Lines().Value(r.source)) }

func (r *renderer) element(tag, content string) {
	r.out.WriteString("<" + tag + ">" + content + "</" + tag + ">")
}

func (r *renderer) container(tag string, n ast.Node) {
	r.out.WriteString("<" + tag + ">")
	r.children(n)
	r.out.WriteString("</" + tag + ">")
}

func (r *renderer) code(text string) { r.element("pre", html.EscapeString(text)) }

func (r *renderer) row(n ast.Node, tag string) {
	r.out.WriteString("<tr>")
	end := 0
	for cell := n.FirstChild(); cell != nil; cell = cell.NextSibling() {
		r.element(tag, inline(strings.ReplaceAll(r.text(cell), `\|`, "|")))
		if lines := cell.Lines(); lines.Len() > 0 {
			end = lines.At(0).Stop
		}
	}
	// The parser drops the cells beyond the head's, which a bar in a command line brings about.
	if end > 0 {
		rest, _, _ := bytes.Cut(r.source[end:], []byte("\n"))
		if extra := strings.Trim(string(rest), "| \t"); extra != "" {
			r.element(tag, inline(extra))
		}
	}
	r.out.WriteString("</tr>")
}

// embedded passes on the HTML that lays out a report. Any other, such as a
// script or a scheduled task's XML, is something that the report quotes.
func (r *renderer) embedded(n *ast.HTMLBlock) {
	text := r.text(n)
	if n.HasClosure() {
		text += string(n.ClosureLine.Value(r.source))
	}
	start := strings.TrimSpace(text)
	switch name := tagName(start); {
	case swallowsRest(text):
		r.code(text)
	case strings.HasPrefix(start, "<!--"), isLayoutTag(name), isInlineTag(name):
		r.out.WriteString(text)
	case name != "style":
		r.code(text)
	}
}

// swallowsRest reports whether HTML opens something unseen and leaves it open, which would hide the rest of the report.
func swallowsRest(markup string) bool {
	markup = strings.ToLower(markup)
	for _, name := range []string{"script", "style", "iframe", "title", "textarea", "svg", "object", "select", "template", "noscript", "video"} {
		if strings.LastIndex(markup, "<"+name) > strings.LastIndex(markup, "</"+name) {
			return true
		}
	}
	return strings.LastIndex(markup, "<!--") > strings.LastIndex(markup, "-->")
}

// tagName returns the name in the start or end tag that text begins with, or "".
func tagName(text string) string {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "<"), "/")
	end := strings.IndexAny(text[:min(len(text), len("blockquote>"))], " \t\n/>")
	return strings.ToLower(text[:max(end, 0)])
}

func isLayoutTag(name string) bool {
	switch name {
	case "div", "p", "center", "section", "article", "blockquote", "details", "summary", "figure", "figcaption", "pre", "hr",
		"table", "thead", "tbody", "tr", "th", "td", "ul", "ol", "li", "dl", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6":
		return true
	}
	return false
}

func isInlineTag(name string) bool {
	switch name {
	case "a", "b", "i", "u", "s", "em", "strong", "code", "tt", "kbd", "span", "font", "mark", "small", "sub", "sup", "del", "ins",
		"br", "wbr", "img":
		return true
	}
	return false
}
