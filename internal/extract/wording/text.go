// Package wording shows models the words around a name. Every name is replaced
// by its kind, so that they learn from how a report speaks and not from whom it speaks of.
package wording

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Mark is a name in the text.
type Mark struct {
	intel.Span
	Kind intel.EntityKind
}

// A Text is a document with its names marked.
type Text struct {
	doc   *intel.Document
	marks []Mark
}

// New marks a document, and takes over the slice. Of marks that overlap, the first stays.
func New(doc *intel.Document, marks []Mark) *Text {
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Start, b.Start) })
	end := 0
	return &Text{doc, slices.DeleteFunc(marks, func(m Mark) bool {
		overlaps := m.Start < end
		if !overlaps {
			end = m.End
		}
		return overlaps
	})}
}

// With returns the text with further marks.
func (t *Text) With(marks []Mark) *Text { return New(t.doc, slices.Concat(t.marks, marks)) }

// Marked reports whether a span overlaps a mark.
func (t *Text) Marked(span intel.Span) bool {
	i := intel.Locate(t.marks, span.End-1)
	return i >= 0 && t.marks[i].Overlaps(span)
}

// Window returns the sentence around a span, cut where it runs far from it.
func Window(doc *intel.Document, span intel.Span) intel.Span {
	const reach = 400
	window := span
	if i := intel.Locate(doc.Sentences, span.Start); i >= 0 {
		window.Start = max(doc.Sentences[i].Start, span.Start-reach)
		window.End = max(span.End, min(doc.Sentences[i].End, span.End+reach))
	}
	return window
}

// Words returns the words in a span.
func (t *Text) Words(span intel.Span) Words {
	words := make(Words, 0, span.Len()/5)
	marks, class := t.marks[intel.Locate(t.marks, span.Start-1)+1:], classes()
	for at := span.Start; at < span.End; {
		end := span.End
		if len(marks) > 0 {
			end = min(end, marks[0].Start)
		}
		rest := t.doc.Text[at:end]
		size := len(rest) - len(strings.TrimLeftFunc(rest, prose.IsWordRune))
		word := Word{}
		switch {
		case rest == "":
			word.Stem = "<" + string(marks[0].Kind) + ">"
			word.Class, size, marks = word.Stem, marks[0].Len(), marks[1:]
		case strings.HasPrefix(rest, "C&C"):
			word.Stem, word.Class, size = "c2", class["c2"], len("C&C")
		case size > 0:
			word.lower = strings.ToLower(rest[:size])
			word.Stem = stem(word.lower)
			word.Class, word.Past = class[word.Stem], strings.HasSuffix(rest[:size], "ed")
		case strings.IndexByte(",:;()/&%-\t", rest[0]) >= 0:
			word.Stem, word.Class, size = rest[:1], class[rest[:1]], 1
		default:
			_, size = utf8.DecodeRuneInString(rest)
		}
		if word.Span = (intel.Span{Start: at, End: at + size}); word.Stem != "" {
			words = append(words, word)
		}
		at += size
	}
	return words
}

// Next returns the opening words of the sentence after the one at an offset.
func (t *Text) Next(offset int) Words {
	const reach = 150
	if i := intel.Locate(t.doc.Sentences, offset) + 1; i < len(t.doc.Sentences) {
		next := t.doc.Sentences[i]
		return t.Words(intel.Span{Start: next.Start, End: min(next.End, next.Start+reach)})
	}
	return nil
}

// Introduction returns the words that lead up to a short entry in a list or table, or else those of the sentence before.
func (t *Text) Introduction(offset int) (words Words, listed bool) {
	const maxEntry, maxEntries, reach = 70, 40, 250
	sentences := t.doc.Sentences
	at := intel.Locate(sentences, offset)
	if at < 1 {
		return nil, false
	}
	i := at - 1
	listed = sentences[at].Len() <= maxEntry || t.doc.Text[sentences[i].End-1] == ':'
	for listed && i > 0 && at-i < maxEntries && sentences[i].Len() <= maxEntry && t.doc.Text[sentences[i].End-1] != ':' {
		i--
	}
	return t.Words(intel.Span{Start: max(sentences[i].Start, sentences[i].End-reach), End: sentences[i].End}), listed
}

// ListHead returns the words that head an entry in a list: the nearest earlier sentence that is no run of names.
func (t *Text) ListHead(offset int) Words {
	const maxEntry, maxEntries, reach = 120, 30, 120
	sentences := t.doc.Sentences
	at := intel.Locate(sentences, offset)
	if at < 0 || sentences[at].Len() > maxEntry {
		return nil
	}
	for i := at - 1; i >= max(0, at-maxEntries); i-- {
		if s := sentences[i]; s.Len() > maxEntry || t.doc.Text[s.End-1] == ':' || !t.Marked(s) {
			return t.Words(intel.Span{Start: max(s.Start, s.End-reach), End: s.End})
		}
	}
	return nil
}
