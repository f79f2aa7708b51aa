// Package mention finds the names of malware, tools, actors, campaigns and victim organisations.
//
// A sequence tagger marks them sentence by sentence, with the catalogue among its features.
// A classifier then decides what each name is, from all of its mentions in the report.
package mention

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Text is a document divided into words, with what the models know of each.
type Text struct {
	Doc       *intel.Document
	Catalog   *catalog.Catalog
	Tokens    []Token
	Sentences []Sentence
	// Title is the report's title, as a [prose.Key].
	Title string
	// listings holds the catalogue's matches, after an empty one that stands for none.
	listings []listing
	// chances is what the tagger last made of the tokens.
	chances map[int]Chances
}

// A Token is one run of letters and digits. It is small, as a report may hold millions.
type Token struct {
	Word       *Word
	start, end int32
	sentence   int32
	listing    int32
	// capital says that it holds a capital letter; inValue, that it is part of an address, path or rule.
	capital, inValue bool
}

// Bounds returns where the token stands.
func (t Token) Bounds() intel.Span { return intel.Span{Start: int(t.start), End: int(t.end)} }

// A Range is the tokens from First up to End.
type Range struct{ First, End int }

// Len returns the number of tokens.
func (r Range) Len() int { return r.End - r.First }

// A Sentence is the tokens of one sentence, and where in the report it stands.
type Sentence struct {
	Range
	Block   intel.BlockKind
	Section outline.Section
	// TitleCase says that most words are capitalised, so that a capital shows little.
	TitleCase bool
	hasValue  bool
}

type listing struct {
	Range
	entries []*catalog.Entry
}

// Read divides a document. inValue says whether a span is part of an address, path or rule.
func Read(doc *intel.Document, sections outline.Outline, inValue func(intel.Span) bool, cat *catalog.Catalog) *Text {
	const bytesPerWord = 6
	t := &Text{Doc: doc, Catalog: cat, Title: prose.Key(doc.Title), Tokens: make([]Token, 0, len(doc.Text)/bytesPerWord), listings: []listing{{}}}
	words := map[string]*Word{}
	for _, span := range doc.Sentences {
		s := Sentence{Range: Range{First: len(t.Tokens)}, Section: sections.At(span.Start)}
		if block := intel.Locate(doc.Blocks, span.Start); block >= 0 {
			s.Block = doc.Blocks[block].Kind
		}
		capitals := 0
		for at := range prose.Words(doc.Text, span) {
			lower := strings.ToLower(doc.Slice(at))
			if words[lower] == nil {
				words[lower] = newWord(lower, cat)
			}
			token := Token{Word: words[lower], start: int32(at.Start), end: int32(at.End), sentence: int32(len(t.Sentences))}
			if token.capital, token.inValue = lower != doc.Slice(at), inValue(at); token.capital {
				capitals++
			}
			s.hasValue = s.hasValue || token.inValue
			t.Tokens = append(t.Tokens, token)
		}
		s.End = len(t.Tokens)
		s.TitleCase = capitals*3 >= s.Len()*2
		t.Sentences = append(t.Sentences, s)
		for at, entries := range cat.Names().Find(doc.Text, span) {
			t.list(listing{t.Cover(at), entries})
		}
	}
	t.tally()
	return t
}

func (t *Text) list(l listing) {
	if t.mayName(l.Range) {
		for i := l.First; i < l.End; i++ {
			t.Tokens[i].listing = int32(len(t.listings))
		}
		t.listings = append(t.listings, l)
	}
}

// Cover returns the tokens of a span that starts and ends with one.
func (t *Text) Cover(span intel.Span) Range {
	return Range{max(0, intel.Locate(t.Tokens, span.Start)), intel.Locate(t.Tokens, span.End-1) + 1}
}

// Span returns where some tokens stand.
func (t *Text) Span(r Range) intel.Span {
	return intel.Span{Start: int(t.Tokens[r.First].start), End: int(t.Tokens[r.End-1].end)}
}

// Written returns some tokens as the report writes them, less its line breaks.
func (t *Text) Written(r Range) string {
	text := t.Doc.Slice(t.Span(r))
	if r.Len() == 1 {
		return text
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "-\n", "")), " ")
}

// SentenceIndex returns the number of a token's sentence.
func (t *Text) SentenceIndex(i int) int { return int(t.Tokens[i].sentence) }

// SentenceOf returns a token's sentence.
func (t *Text) SentenceOf(i int) Sentence { return t.Sentences[t.Tokens[i].sentence] }

// Listed reports whether a token is part of a name in the catalogue.
func (t *Text) Listed(i int) bool { return t.Tokens[i].listing != 0 }

// IsNote reports whether the text is a few sentences, which name each thing once or twice.
func (t *Text) IsNote() bool {
	const longest = 150
	return len(t.Tokens) <= longest
}

// HasValue reports whether a sentence holds an address, hash or path.
func (t *Text) HasValue(sentence int) bool {
	return sentence < len(t.Sentences) && t.Sentences[sentence].hasValue
}

// InValue reports whether the token is part of an address, path or rule.
func (t Token) InValue() bool { return t.inValue }
