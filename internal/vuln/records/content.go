package records

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/transform"

	"github.com/dossier-cti/dossier/internal/read/wide"
)

const formats = "CVE 5, NVD 2.0, OSV, KEV or EPSS"

// content reads a file that is not packed.
func (w *walker) content(name string, r *bufio.Reader) error {
	// Windows' tools save downloads with a byte-order mark, some as UTF-16.
	head, _ := r.Peek(2)
	if decoder := wide.Decoder(head); decoder != nil {
		r = reuse(&w.text, transform.NewReader(r, decoder))
	}
	head, err := r.Peek(r.Size())
	// Peek hands a read's error over once only.
	if err != nil && !errors.Is(err, io.EOF) {
		r = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(bytes.Clone(head)), failing{err}), r.Size())
	}
	start := bytes.TrimLeft(head, " \t\r\n\ufeff")
	switch {
	case len(start) == 0 && errors.Is(err, io.EOF):
		return errors.New("the file is empty")
	case len(start) == 0 || start[0] == '{' || start[0] == '[':
		return w.json(name, r)
	case start[0] == '<':
		return errors.New("it is a web page or XML, not " + formats + " as JSON or CSV")
	}
	// Excel for Mac ends its lines with a carriage return.
	if !bytes.Contains(head, []byte("\n")) {
		head, r = bytes.ReplaceAll(head, []byte("\r"), []byte("\n")), bufio.NewReader(lineFeeds{r})
	}
	if h, ok := findHeader(string(head)); ok {
		return w.csv(name, r, h)
	}
	// JSON under a title, or JSON Lines with a damaged first line.
	if bytes.Contains(head, []byte("\n{")) || bytes.Contains(head, []byte("\n[")) {
		return w.json(name, r)
	}
	return errors.New("it is not " + formats + ", as JSON or CSV")
}

// lineFeeds turns carriage returns into line feeds.
type lineFeeds struct{ io.Reader }

func (l lineFeeds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// failing is a reader that has only an error to give.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }
