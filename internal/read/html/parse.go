package html

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

const (
	// maxElements bounds memory, as an element costs a hundred times the bytes of its tag.
	maxElements   = 1_000_000
	maxAttributes = 4_000_000
	// maxTokenBytes leaves room for the pictures that a saved page holds in its tags.
	maxTokenBytes = 32 << 20
	// maxDepth is the parser's own limit.
	maxDepth = 512
)

func parse(source string) (*node, error) {
	if err := checkCost(source); err != nil {
		return nil, err
	}
	// Without scripting, the parser reads what is in <noscript>, which is the whole article on some sites.
	root, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, fmt.Errorf("its elements are nested deeper than the limit of %d", maxDepth)
	}
	return build(root, nil), nil
}

// checkCost refuses a page whose tree would exhaust memory. Its count of elements allows
// for unclosed formatting tags, which the parser copies into every later block.
func checkCost(source string) error {
	if strings.Count(source, "<")*maxDepth <= maxElements && len(source) <= maxAttributes {
		return nil
	}
	open := map[atom.Atom]int{}
	elements, attributes, unclosed := 0, 0, 0
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.SetMaxBuf(maxTokenBytes)
	for token := tokens.Next(); token != html.ErrorToken; token = tokens.Next() {
		name, more := tokens.TagName()
		for ; more; attributes++ {
			_, _, more = tokens.TagAttr()
		}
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
		if elements > maxElements || attributes > maxAttributes {
			return fmt.Errorf("it has more than the limit of %d elements or %d attributes", maxElements, maxAttributes)
		}
	}
	if errors.Is(tokens.Err(), html.ErrBufferExceeded) {
		return limit.Exceeded("one of its tags, scripts or runs of text", maxTokenBytes)
	}
	return nil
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
