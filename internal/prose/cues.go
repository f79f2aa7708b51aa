package prose

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// A Phrase is text reduced to its lower-case words, with one space around each, for matching cues.
type Phrase string

// NewPhrase reduces text to a Phrase.
func NewPhrase(text string) Phrase {
	var b strings.Builder
	b.Grow(len(text) + 2)
	b.WriteByte(' ')
	for word := range Words(text, intel.Span{End: len(text)}) {
		b.WriteString(text[word.Start:word.End])
		b.WriteByte(' ')
	}
	return Phrase(strings.ToLower(b.String()))
}

// Cues lists words and phrases in lower case, divided by "|". One that ends in
// "*" matches any ending: "target*|victim*|aimed at". Being a string, a list can be a constant.
type Cues string

// Has reports whether the phrase holds one of the cues.
func (p Phrase) Has(cues Cues) bool { return p.match(cues, false, false) }

// StartsWith reports whether the phrase opens with one of the cues.
func (p Phrase) StartsWith(cues Cues) bool { return p.match(cues, true, false) }

// EndsWith reports whether the phrase closes with one of the cues.
func (p Phrase) EndsWith(cues Cues) bool { return p.match(cues, false, true) }

// Is reports whether the phrase is one of the cues and no more.
func (p Phrase) Is(cues Cues) bool { return p.match(cues, true, true) }

// DropFirst returns the phrase without its first word.
func (p Phrase) DropFirst() Phrase { return p[strings.IndexByte(string(p[1:]), ' ')+1:] }

// DropLast returns the phrase without its last word.
func (p Phrase) DropLast() Phrase {
	return p[:max(0, strings.LastIndexByte(string(p[:len(p)-1]), ' '))+1]
}

// Count returns the number of words.
func (p Phrase) Count() int { return strings.Count(string(p), " ") - 1 }

func (p Phrase) match(cues Cues, first, last bool) bool {
	text := string(p)
	for cue := range strings.SplitSeq(string(cues), "|") {
		stem, open := strings.CutSuffix(cue, "*")
		for from := 1; from < len(text); {
			i := strings.Index(text[from:], stem)
			if i < 0 || first && from+i > 1 {
				break
			}
			start, end := from+i, from+i+len(stem)
			if open {
				end += strings.IndexByte(text[end:], ' ')
			}
			if text[start-1] == ' ' && text[end] == ' ' && (!last || end == len(text)-1) {
				return true
			}
			from = start + 1
		}
	}
	return false
}
