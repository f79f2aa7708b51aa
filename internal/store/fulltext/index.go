package fulltext

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"sort"
)

const (
	// titleWeight is how many uses in the text one in the title is worth.
	titleWeight = 6
	// keywordMark sets a keyword apart from the word itself. No text gives it, and both databases take it for a letter.
	keywordMark = "ſ"
	// gap keeps a phrase from running from one part of the index into the next.
	gap = keywordMark
)

// An Index is what is stored to find one report.
type Index struct {
	// Words holds the folded words of the title, the text and the values, and then the marked keywords.
	Words []string
	// Body holds the hashes of the text's words.
	Body   []uint32
	Counts Counts
}

type term struct {
	word  string
	hash  uint32
	count int
}

// NewIndex indexes a text, with its title and further values to find it by.
func NewIndex(title, text string, values []string, stems *Stems) Index {
	x := Index{Words: make([]string, 0, len(text)/5), Body: make([]uint32, 0, len(text)/5)}
	spellings, terms := make(map[string]*term, min(len(text)/12, 1<<14)), map[string]*term{}
	add := func(spelling string, weight int) *term {
		t := spellings[spelling]
		if t == nil {
			word := stems.fold(spelling)
			if t = terms[word]; t == nil {
				t = &term{word: word, hash: hash(word)}
				terms[word] = t
			}
			spellings[spelling] = t
		}
		t.count, x.Words = t.count+weight, append(x.Words, t.word)
		return t
	}
	for s := range spans(text) {
		x.Body = append(x.Body, add(text[s.Start:s.End], 1).hash)
	}
	weight := titleWeight
	for _, part := range append([]string{title}, values...) {
		x.Words = append(x.Words, gap)
		for s := range spans(part) {
			add(part[s.Start:s.End], weight)
		}
		weight = 0
	}
	x.Counts = binary.LittleEndian.AppendUint32(make(Counts, 0, 4+4*len(terms)), uint32(len(x.Body)))
	for _, t := range slices.SortedFunc(maps.Values(terms), func(a, b *term) int { return cmp.Compare(a.hash, b.hash) }) {
		x.Counts = binary.LittleEndian.AppendUint32(x.Counts, t.hash&^0xff|uint32(min(max(t.count, 1), 0xff)))
		// A keyword is a word that the report is likely to be about.
		if t.count >= titleWeight && t.count*400 >= min(len(x.Body), 400*4*titleWeight) {
			x.Words = append(x.Words, keywordMark+t.word)
		}
	}
	return x
}

// Counts holds a text's length in words, and then each word's hash with its count in the lowest byte.
type Counts []byte

func (c Counts) at(i int) uint32 { return binary.LittleEndian.Uint32(c[4*i:]) }

func (c Counts) length() int { return int(c.at(0)) }

func (c Counts) of(word string) int {
	h, n := hash(word)>>8, len(c)/4-1
	if i := sort.Search(n, func(i int) bool { return c.at(i+1)>>8 >= h }); i < n && c.at(i+1)>>8 == h {
		return int(c.at(i+1) & 0xff)
	}
	return 0
}
