// Package markup reads XML of any size, one chosen element at a time.
package markup

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

// The limits. An element that is read in parts may be of any size.
const (
	MaxElementBytes = 256 << 20
	MaxDepth        = 200
)

// A Document is XML that has been read as far as the start of an element.
type Document struct {
	// Root is its outermost element.
	Root     xml.StartElement
	tokens   *tokens
	elements *xml.Decoder
}

// tokens passes on a decoder's, and limits their depth.
type tokens struct {
	source  *xml.Decoder
	bounded *io.LimitedReader
	depth   int
}

func (t *tokens) Token() (xml.Token, error) {
	token, err := t.source.RawToken()
	switch token.(type) {
	case xml.StartElement:
		if t.depth++; t.depth > MaxDepth {
			return nil, fmt.Errorf("elements are nested deeper than the limit of %d", MaxDepth)
		}
	case xml.EndElement:
		t.depth--
	}
	return token, err
}

// Open reads up to the root element.
func Open(r io.Reader) (*Document, error) {
	bounded := &io.LimitedReader{R: printable{r}, N: MaxElementBytes}
	t := &tokens{source: xml.NewDecoder(bufio.NewReaderSize(bounded, 64<<10)), bounded: bounded}
	t.source.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		// UTF-16 has been decoded, or the declaration could not have been read.
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return r, nil
		}
		return charset.NewReaderLabel(label, r)
	}
	d := &Document{tokens: t, elements: xml.NewTokenDecoder(t)}
	for {
		token, err := d.elements.Token()
		if err != nil {
			return nil, d.Explain(err)
		}
		if start, ok := token.(xml.StartElement); ok {
			d.Root = start
			return d, nil
		}
	}
}

// Children calls visit at the start of each child of the current element.
// It may go on with Children or Decode; if it does neither, the child is passed over.
func (d *Document) Children(visit func(xml.StartElement) error) error {
	for depth := d.tokens.depth; d.tokens.depth >= depth; {
		d.tokens.bounded.N = MaxElementBytes
		token, err := d.elements.Token()
		if start, ok := token.(xml.StartElement); ok && d.tokens.depth == depth+1 {
			err = visit(start)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Decode reads the element that has just started.
func (d *Document) Decode(into any, start xml.StartElement) error {
	return d.elements.DecodeElement(into, &start)
}

// End fails if another document follows, whose assets would be lost.
func (d *Document) End() error {
	for {
		token, err := d.elements.Token()
		if _, ok := token.(xml.StartElement); ok {
			return errors.New("a second document starts here; give each a file of its own")
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Explain adds the line that has been reached to an error.
func (d *Document) Explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == nil:
		return nil
	case d.tokens.bounded.N == 0:
		err = limit.Exceeded("an element", MaxElementBytes)
	case errors.Is(err, io.EOF) || isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		err = errors.New("the XML is cut short")
	case isSyntax:
		err = fmt.Errorf("not valid XML: %.200s", syntax.Msg)
	}
	line, _ := d.tokens.source.InputPos()
	return fmt.Errorf("line %d: %w", line, err)
}

// Attribute returns the value of an element's attribute, or "".
func Attribute(start xml.StartElement, name string) string {
	for _, a := range start.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// printable blanks the control characters that scanners copy from a service's answer, and that XML forbids.
type printable struct{ io.Reader }

func (p printable) Read(data []byte) (int, error) {
	n, err := p.Reader.Read(data)
	for i, b := range data[:n] {
		if b < ' ' && b != '\n' && b != '\r' && b != '\t' {
			data[i] = ' '
		}
	}
	return n, err
}
