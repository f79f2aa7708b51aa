// Package ground finds a model's names and quotations in the text that they should come from.
package ground

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// The reasons for which a claim is set aside.
const (
	NoName  = "the name is not in the text"
	NoQuote = "the quotation is not in the text"
)

// A Text is searched by its letters and digits alone, as models change the case, spacing and punctuation of what they copy.
type Text struct {
	source string
	folded string
	// offsets holds, for each byte of folded, where its character starts in the source.
	offsets []int
}

// New indexes some parts of a source, which are in order. With no parts it takes the whole.
func New(source string, parts ...intel.Span) *Text {
	if parts == nil {
		parts = []intel.Span{{End: len(source)}}
	}
	t := &Text{source: source}
	var folded []byte
	for _, part := range parts {
		for i, r := range source[part.Start:part.End] {
			if r = fold(r); r >= 0 {
				for folded = utf8.AppendRune(folded, r); len(t.offsets) < len(folded); {
					t.offsets = append(t.offsets, part.Start+i)
				}
			}
		}
	}
	t.folded = string(folded)
	return t
}

// Fold reduces a text to its letters and digits, of any script, in lower case.
func Fold(text string) string { return strings.Map(fold, text) }

func fold(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return unicode.ToLower(r)
	}
	return -1
}

// Mentions returns the places where a name stands as whole words.
func (t *Text) Mentions(name string) []intel.Span {
	const most = 200
	return t.find(name, 2, most, func(s intel.Span) bool {
		written := t.source[s.Start:s.End]
		return t.whole(s) && len(written) <= len(name)+4 && (strings.Contains(name, ". ") || !strings.Contains(written, ". "))
	})
}

// Quotation returns the first place of a quotation. A few letters are none, as they show nothing.
func (t *Text) Quotation(quote string) (intel.Span, bool) {
	const fewest, slack = 3, 40
	// The bound keeps it from joining parts that stand far apart.
	found := t.find(quote, fewest, 1, func(s intel.Span) bool { return t.whole(s) && s.Len() <= 2*len(quote)+slack })
	if len(found) == 0 {
		return intel.Span{}, false
	}
	return found[0], true
}

func (t *Text) find(text string, fewest, most int, accept func(intel.Span) bool) (found []intel.Span) {
	key := Fold(text)
	for from := 0; len(key) >= fewest && len(found) < most; from++ {
		i := strings.Index(t.folded[from:], key)
		if i < 0 {
			break
		}
		from += i
		last := t.offsets[from+len(key)-1]
		_, size := utf8.DecodeRuneInString(t.source[last:])
		if span := (intel.Span{Start: t.offsets[from], End: last + size}); accept(span) {
			found, from = append(found, span), from+len(key)-1
		}
	}
	return found
}

// whole reports whether a span cuts no word.
func (t *Text) whole(s intel.Span) bool {
	cuts := func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(t.source[:at])
		after, _ := utf8.DecodeRuneInString(t.source[at:])
		return prose.IsWordRune(before) && prose.IsWordRune(after)
	}
	return !cuts(s.Start) && !cuts(s.End)
}
