// Package fulltext turns texts and queries into words, and ranks what matches.
// The databases only look the words up, so both give the same results.
package fulltext

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// maxWord is the length of a SHA-512. The rest of a longer word is ignored.
const maxWord = 128

// spans yields the runs of letters and digits. In scripts without spaces, each character is a word.
func spans(text string) iter.Seq[intel.Span] {
	return func(yield func(intel.Span) bool) {
		start := -1
		for i, r := range text {
			if prose.IsWordRune(r) || start >= 0 && r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) {
				if start < 0 {
					start = i
				}
				continue
			}
			if start >= 0 && !isDefanging(text, start, i) && !yield(intel.Span{Start: start, End: i}) {
				return
			}
			start = -1
			if r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) && !yield(intel.Span{Start: i, End: i + utf8.RuneLen(r)}) {
				return
			}
		}
		if start >= 0 {
			yield(intel.Span{Start: start, End: len(text)})
		}
	}
}

// isDefanging reports whether a word is the "dot" of "example[dot]com", or the like.
func isDefanging(text string, start, end int) bool {
	return start > 0 && strings.IndexByte("[({", text[start-1]) >= 0 && strings.IndexByte("])}", text[end]) >= 0 &&
		(strings.EqualFold(text[start:end], "dot") || strings.EqualFold(text[start:end], "at"))
}

// Fold returns a word's stem, in lower case and without accents. Stored indexes depend on it.
func Fold(word string) string {
	word = strings.ToLower(word[:min(len(word), maxWord)])
	if strings.IndexFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) >= 0 {
		word = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, norm.NFKD.String(word))
		if word = strings.ToValidUTF8(word[:min(len(word), maxWord)], ""); word == "" {
			return "0"
		}
		if strings.IndexFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) >= 0 {
			return word
		}
	}
	switch word {
	case "hxxp", "hxxps":
		word = "http" + word[len("hxxp"):]
	case "fxp":
		word = "ftp"
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// Stems remembers what words fold to, as most of a report's were in the reports before it. It is safe for concurrent use.
type Stems struct {
	known sync.Map
	size  atomic.Int64
}

func (s *Stems) fold(word string) string {
	// The first words to come are mostly the common ones. Hashes and numbers seldom come twice.
	const most, longest = 30_000, 20
	if len(word) > longest || word[0] <= '9' {
		return Fold(word)
	} else if stem, ok := s.known.Load(word); ok {
		return stem.(string)
	} else if s.size.Add(1) > most {
		return Fold(word)
	}
	// A part of the text would keep all of it in memory.
	word = strings.Clone(word)
	stem := Fold(word)
	s.known.Store(word, stem)
	return stem
}

// hash is FNV-1a.
func hash(word string) uint32 {
	h := uint32(2166136261)
	for i := range len(word) {
		h = (h ^ uint32(word[i])) * 16777619
	}
	return h
}
