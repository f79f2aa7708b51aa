// Package table reads CSV as spreadsheets save it, one row at a time.
package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

// MaxRowBytes bounds one row. A scanner's output for one check can take megabytes.
const MaxRowBytes = 64 << 20

// A Header holds the columns' names, as [prose.Key] spells them.
type Header []string

// Column returns the place of the first of some names that the header has, or -1.
func (h Header) Column(names ...string) int {
	for _, name := range names {
		if i := slices.Index(h, name); i >= 0 {
			return i
		}
	}
	return -1
}

// Has reports whether the header has any of some names.
func (h Header) Has(names ...string) bool { return h.Column(names...) >= 0 }

// A Row holds one cell for each column, or fewer.
type Row []string

// Cell returns the text in a column, or "" if there is none.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r) {
		return ""
	}
	cell := r[column]
	if !utf8.ValidString(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().String(cell) // Each byte has a meaning there.
	}
	// Text from a web page brings its no-break spaces.
	return strings.TrimSpace(strings.ReplaceAll(cell, "\u00a0", " "))
}

// A Table is the rows under a header.
type Table struct {
	Header
	source    io.Reader
	separator rune
	// above counts the lines before the header.
	above int
	line  int
}

// Line returns where the row starts that [Table.Each] last read.
func (t *Table) Line() int { return t.line }

// Find looks in the reader's buffer for a header that is wanted, under any title. It returns nil if there is none.
func Find(r *bufio.Reader, wanted func(Header) bool) *Table {
	head, _ := r.Peek(r.Size()) // Reading the rows meets any error again.
	return FindIn(head, r, wanted)
}

// FindIn is like Find, for a stream whose start has been peeked at. It does not wait for more.
func FindIn(head []byte, r *bufio.Reader, wanted func(Header) bool) *Table {
	t := &Table{source: r}
	// Excel for Mac ends its lines with a carriage return.
	if bytes.Count(head, []byte("\r")) > 2*bytes.Count(head, []byte("\n")) {
		head, t.source = bytes.ReplaceAll(head, []byte("\r"), []byte("\n")), lineFeeds{r}
	}
	offset := 0
	for line := range bytes.Lines(head) {
		// The separator that gives the most cells is the real one.
		t.Header = nil
		for _, separator := range ",;\t|" {
			cells, _ := newReader(bytes.NewReader(line), separator).Read() // A title need not be CSV.
			if len(cells) > len(t.Header) {
				t.Header, t.separator = cells, separator
			}
		}
		for i, name := range t.Header {
			t.Header[i] = prose.Key(name)
		}
		if wanted(t.Header) {
			_, _ = r.Discard(offset) // It has been peeked at.
			return t
		}
		offset, t.above = offset+len(line), t.above+1
	}
	return nil
}

func newReader(r io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = separator, -1, separator != '\t'
	return rows
}

// Each calls read for each row that is neither empty nor the header again. An error gives the line.
func (t *Table) Each(read func(Row) error) error {
	bounded := &io.LimitedReader{R: t.source}
	rows := newReader(bounded, t.separator)
	rows.ReuseRecord = true
	for t.line = t.above; ; {
		bounded.N = MaxRowBytes
		row, err := rows.Read()
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		switch {
		case bounded.N == 0:
			return limit.Exceeded(fmt.Sprintf("the row after line %d", t.line), MaxRowBytes)
		case errors.Is(err, io.EOF):
			return nil
		case isBroken:
			return fmt.Errorf("line %d: the row is not valid CSV: %w", t.above+broken.StartLine, broken.Err)
		case err != nil:
			return err
		}
		t.line, _ = rows.FieldPos(0)
		switch t.line += t.above; {
		case !slices.ContainsFunc(row, isFilled) || t.isHeader(row) || isFooter(row):
		case slices.ContainsFunc(row[min(len(row), len(t.Header)):], isFilled):
			return fmt.Errorf("line %d: the row has more cells than the header; put quotes around a cell that holds %q", t.line, t.separator)
		default:
			if err := read(row); err != nil {
				return fmt.Errorf("line %d: %w", t.line, err)
			}
		}
	}
}

func (t *Table) isHeader(row []string) bool {
	return slices.EqualFunc(row, t.Header, func(cell, name string) bool { return prose.Key(cell) == name })
}

// isFooter tells the row of sums that people add, and the fence around a pasted table.
func isFooter(row []string) bool {
	first := strings.TrimSpace(row[0])
	return first == "```" || strings.EqualFold(first, "total") && !strings.ContainsFunc(strings.Join(row[1:], ""), unicode.IsLetter)
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// lineFeeds turns carriage returns into line feeds.
type lineFeeds struct{ io.Reader }

func (l lineFeeds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}
