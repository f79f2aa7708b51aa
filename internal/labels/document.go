package labels

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/metadata"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

// Document reads the report's text as a plain-text file is read. That changes white space and
// drops bullets and page numbers, so it also returns the labels with their text and spans moved
// to the Document's. A span of which nothing is left is dropped. publishers may be nil.
func (r *Report) Document(publishers metadata.Publishers) (*intel.Document, Report) {
	draft := plain.Read(r.Text)
	doc := draft.Document()
	doc.Source = intel.Source{Name: r.ID, Format: "text", Size: len(r.Text)}
	doc.Metadata = metadata.Find(doc, draft, publishers)
	return doc, r.On(doc)
}

// On returns the labels with their spans moved to the Document that was read from their text.
// Labels that have no text point into the Document already.
func (r *Report) On(doc *intel.Document) Report {
	moved := *r
	moved.Text, moved.Sentences = doc.Text, slices.Clone(r.Sentences)
	moved.Statements, moved.References, moved.Owners = slices.Clone(r.Statements), slices.Clone(r.References), slices.Clone(r.Owners)
	if spans := moved.spans(); len(spans) > 0 && r.Text != "" {
		pieces := align(r.Text, doc.Text)
		for _, s := range spans {
			*s = pieces.move(*s)
		}
	}
	moved.References, moved.Owners = inside(doc, moved.References), inside(doc, moved.Owners)
	moved.Statements, moved.Sentences = inside(doc, moved.Statements), inside(doc, moved.Sentences)
	return moved
}

// inside drops the items whose spans are no part of a Document's text.
func inside[T interface{ Bounds() intel.Span }](doc *intel.Document, items []T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return item.Bounds().Len() <= 0 || item.Bounds().End > len(doc.Text) })
}

// A piece is a word or mark of the original, and where it starts in the tidied text.
type piece struct {
	intel.Span
	to int
}

type alignment []piece

// align pairs the words and marks of a tidied text with the original's, of which they are a subsequence.
func align(original, tidied string) alignment {
	var pieces alignment
	to := nextPiece(tidied, 0)
	for from := nextPiece(original, 0); from.Len() > 0 && to.Len() > 0; from = nextPiece(original, from.End) {
		if original[from.Start:from.End] == tidied[to.Start:to.End] {
			pieces = append(pieces, piece{from, to.Start})
			to = nextPiece(tidied, to.End)
		}
	}
	return pieces
}

// nextPiece returns the first word or mark from an offset on, or an empty span.
func nextPiece(text string, at int) intel.Span {
	rest := strings.TrimLeftFunc(text[at:], func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	start := len(text) - len(rest)
	size := len(rest) - len(strings.TrimLeftFunc(rest, prose.IsWordRune))
	if size == 0 {
		_, size = utf8.DecodeRuneInString(rest)
	}
	return intel.Span{Start: start, End: start + size}
}

func (a alignment) move(s intel.Span) intel.Span {
	first, last := intel.Locate(a, s.Start), intel.Locate(a, s.End-1)
	if first < 0 || a[first].End <= s.Start {
		first++
	}
	if first > last {
		return intel.Span{}
	}
	return intel.Span{Start: a[first].to + max(0, s.Start-a[first].Start), End: a[last].to + min(s.End, a[last].End) - a[last].Start}
}
