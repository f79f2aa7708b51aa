// Package markdown reads Markdown with GitHub's tables.
//
// Goldmark finds the blocks. Within them, CommonMark's rules would eat the
// backslashes, underscores and brackets of paths and defanged names, so this
// package removes only the markup that cannot be part of a value. The result
// passes through the HTML reader, which also handles embedded HTML.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/html"
)

// Read drafts a Markdown text.
func Read(source string) (*draft.Draft, error) {
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	front, body := cutFrontMatter(source)
	if err := checkCost(body); err != nil {
		return nil, err
	}
	d := &draft.Draft{}
	d.Stated = front.stated
	// A site shows the title above the text, and it often names what the report is about.
	if !strings.HasPrefix(strings.TrimLeft(body, "\n #"), front.stated.Title) {
		d.Heading(1, front.stated.Title)
	}

	// Link definitions stay text: "[C2]: 203.0.113.7" has the form of one.
	blocks := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 0)),
	)
	r := renderer{source: []byte(body)}
	r.children(blocks.Parse(text.NewReader(r.source)))
	if err := html.Append(d, r.out.String()); err != nil {
		return nil, err
	}
	d.Code(front.indicators)
	return d, nil
}
