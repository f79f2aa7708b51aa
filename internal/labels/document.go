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

	moved := *r
	moved.Text = doc.Text
	moved.Statements, moved.References, moved.Owners = slices.Clone(r.Statements), slices.Clone(r.References), slices.Clone(r.Owners)
	if spans := moved.spans(); len(spans) > 0 {
		pieces := align(r.Text, doc.Text)
		for _, s := range spans {
			*s = pieces.move(*s)
		}
	}
	lost := func(s NamedSpan) bool { return s.Len() <= 0 }
	moved.References, moved.Owners = slices.DeleteFunc(moved.References, lost), slices.DeleteFunc(moved.Owners, lost)
	moved.Statements = slices.DeleteFunc(moved.Statements, func(s Statement) bool { return s.Len() <= 0 })
	return doc, moved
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
