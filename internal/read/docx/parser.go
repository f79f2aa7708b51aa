package docx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxDepth = 256

// A parser walks one part's XML. Names lose their prefixes, so Word's strict
// and transitional dialects read alike. After an error it yields nothing more.
type parser struct {
	decoder *xml.Decoder
	depth   int
	err     error
}

func newParser(in io.Reader) *parser {
	// A part is UTF-8, or UTF-16 with a byte-order mark, which must be decoded before its declaration can be read.
	decoder := xml.NewDecoder(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return in, nil
		}
		return charset.NewReaderLabel(label, in)
	}
	return &parser{decoder: decoder}
}

type element struct {
	name       string
	attributes []xml.Attr
}

func (e element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// on reads a property that is switched on unless its value says otherwise.
func (e element) on() bool {
	value := e.attribute("val")
	return value != "0" && value != "false" && value != "off"
}

// children yields the children of the current element, skipping whatever of each the loop leaves unread.
func (p *parser) children() iter.Seq[element] {
	return func(yield func(element) bool) {
		for depth := p.depth; p.depth >= depth; {
			token := p.next()
			if token == nil {
				return
			}
			if start, ok := token.(xml.StartElement); ok && p.depth == depth+1 && !yield(element{start.Name.Local, start.Attr}) {
				return
			}
		}
	}
}

// text returns the characters in the current element.
func (p *parser) text() string {
	var text strings.Builder
	for depth := p.depth; p.depth >= depth; {
		token := p.next()
		if token == nil {
			break
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	return text.String()
}

// next returns nil at the end, or after an error.
func (p *parser) next() xml.Token {
	if p.err != nil {
		return nil
	}
	token, err := p.decoder.RawToken()
	if errors.Is(err, io.EOF) && p.depth > 0 {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		if !errors.Is(err, io.EOF) {
			p.err = damaged(err)
		}
		return nil
	}
	switch token.(type) {
	case xml.StartElement:
		if p.depth++; p.depth > maxDepth {
			p.err = fmt.Errorf("its elements are nested deeper than the limit of %d", maxDepth)
		}
	case xml.EndElement:
		if p.depth--; p.depth < 0 {
			p.err = damaged(errors.New("an end tag has no start"))
		}
	}
	return token
}
