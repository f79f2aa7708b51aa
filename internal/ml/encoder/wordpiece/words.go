package wordpiece

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// words yields the words of text, in lower case and without accents. A mark of
// punctuation or an ideograph is a word. Words that are too long to look up come
// cut short, but still too long. Each is valid until the next.
func words(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var word []byte
		flush := func() bool {
			done := word
			word = word[:0]
			return len(done) == 0 || yield(done)
		}
		for r := range folded(text) {
			switch {
			case unicode.IsSpace(r):
				if !flush() {
					return
				}
			case isPunctuation(r) || isIdeograph(r):
				if !flush() {
					return
				}
				if word = utf8.AppendRune(word, r); !flush() {
					return
				}
			case len(word) <= longestWord*utf8.UTFMax:
				word = utf8.AppendRune(word, r)
			}
		}
		flush()
	}
}

// folded yields the characters of text decomposed and in lower case, less accents, controls and broken bytes.
func folded(text string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		var parts []byte
		for _, r := range text {
			if isInvisible(r) {
				continue
			}
			if r < utf8.RuneSelf {
				if !yield(unicode.ToLower(r)) {
					return
				}
				continue
			}
			parts = norm.NFD.AppendString(parts[:0], string(r))
			for _, part := range string(parts) {
				if !unicode.Is(unicode.Mn, part) && !yield(unicode.ToLower(part)) {
					return
				}
			}
		}
	}
}

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// isIdeograph knows the blocks that Hugging Face's tokeniser does, which are fewer than Unicode's.
func isIdeograph(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F || 0x2B920 <= r && r <= 0x2CEAF ||
		0x2F800 <= r && r <= 0x2FA1F
}
