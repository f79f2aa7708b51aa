package prose

import (
	"strings"
	"unicode"
)

// A Phrase is text reduced to its lower-case words, with one space around each, for matching cues.
type Phrase string

// NewPhrase reduces text to a Phrase.
func NewPhrase(text string) Phrase {
	if text == "" {
		return " "
	}
	var b strings.Builder
	b.Grow(len(text) + 2)
	b.WriteByte(' ')
	inWord := false
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z': // most of a report, and it needs no table
			b.WriteByte(byte(r))
			inWord = true
		case IsWordRune(r):
			b.WriteRune(unicode.ToLower(r))
			inWord = true
		case inWord:
			b.WriteByte(' ')
			inWord = false
		}
	}
	if inWord {
		b.WriteByte(' ')
	}
	return Phrase(b.String())
}

// Cues lists words and phrases in lower case, divided by "|". One that ends in
// "*" matches any ending: "target*|victim*|aimed at". Being a string, a list can be a constant.
type Cues string

// Has reports whether the phrase holds one of the cues.
func (p Phrase) Has(cues Cues) bool {
	if len(p) <= 1 {
		return false
	}
	// Most cues are ruled out by their first two bytes, which no word of the phrase starts with.
	var openings [4]uint64
	for i := 1; i+1 < len(p); i += strings.IndexByte(string(p[i:]), ' ') + 1 {
		bit := opening(p[i], p[i+1])
		openings[bit/64] |= 1 << (bit % 64)
	}
	return cues.any(func(stem string, open bool) bool {
		if len(stem) > 1 {
			if bit := opening(stem[0], stem[1]); openings[bit/64]&(1<<(bit%64)) == 0 {
				return false
			}
		}
		for i := 1; i < len(p); i += strings.IndexByte(string(p[i:]), ' ') + 1 {
			if p.endOfCueAt(i, stem, open) > 0 {
				return true
			}
		}
		return false
	})
}

func opening(first, second byte) uint8 { return first*29 + second }

// StartsWith reports whether the phrase opens with one of the cues.
func (p Phrase) StartsWith(cues Cues) bool {
	return len(p) > 1 && cues.any(func(stem string, open bool) bool { return p.endOfCueAt(1, stem, open) > 0 })
}

// Is reports whether the phrase is one of the cues and no more.
func (p Phrase) Is(cues Cues) bool {
	return len(p) > 1 && cues.any(func(stem string, open bool) bool { return p.endOfCueAt(1, stem, open) == len(p)-1 })
}

// EndsWith reports whether the phrase closes with one of the cues.
func (p Phrase) EndsWith(cues Cues) bool {
	lastWord := len(p.DropLast())
	return len(p) > 1 && cues.any(func(stem string, open bool) bool {
		start := len(p) - 1 - len(stem)
		if open {
			start = lastWord - strings.LastIndexByte(stem, ' ') - 1
		}
		return start > 0 && p[start-1] == ' ' && p.endOfCueAt(start, stem, open) == len(p)-1
	})
}

// DropFirst returns the phrase without its first word.
func (p Phrase) DropFirst() Phrase { return p[strings.IndexByte(string(p[1:]), ' ')+1:] }

// DropLast returns the phrase without its last word.
func (p Phrase) DropLast() Phrase {
	return p[:max(0, strings.LastIndexByte(string(p[:len(p)-1]), ' '))+1]
}

// Count returns the number of words.
func (p Phrase) Count() int { return strings.Count(string(p), " ") - 1 }

// endOfCueAt returns the end of the last word that a cue takes up from i, or 0 if it does not stand there.
func (p Phrase) endOfCueAt(i int, stem string, open bool) int {
	end := i + len(stem)
	if end >= len(p) || p[i] != stem[0] || string(p[i:end]) != stem {
		return 0
	}
	if rest := strings.IndexByte(string(p[end:]), ' '); open || rest == 0 {
		return end + rest
	}
	return 0
}

// any reports whether a cue passes a test, which gets it without its "*".
func (c Cues) any(test func(stem string, open bool) bool) bool {
	for rest := string(c); rest != ""; {
		end := strings.IndexByte(rest, '|')
		if end < 0 {
			end = len(rest)
		}
		if test(strings.CutSuffix(rest[:end], "*")) {
			return true
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return false
}
