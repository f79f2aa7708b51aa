package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
)

// Words yields the runs of letters and digits within a span of text.
func Words(text string, within intel.Span) iter.Seq[intel.Span] {
	return func(yield func(intel.Span) bool) {
		start := -1
		for i, r := range text[within.Start:within.End] {
			switch inWord := IsWordRune(r); {
			case inWord && start < 0:
				start = within.Start + i
			case !inWord && start >= 0:
				if !yield(intel.Span{Start: start, End: within.Start + i}) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(intel.Span{Start: start, End: within.End})
		}
	}
}

// IsWordRune accepts digits and the letters of scripts that put spaces around
// words. Chinese, Japanese and Korean run straight into a Latin name.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	const firstUnspaced = 0x2e80
	return r < firstUnspaced && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// Key reduces a name to its letters and digits in lower case, so that
// "Agent Tesla", "AgentTesla" and "AGENT-TESLA" are one.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if IsWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Among reports whether a word is in a list that spaces divide.
func Among(word, list string) bool {
	for at := 0; word != ""; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			break
		}
		at += i
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}
