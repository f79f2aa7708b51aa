// Package token divides a CVE's description into words, version numbers and marks.
package token

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// maxTokens bounds what is read. The longest lists of affected products fit.
const maxTokens = 1500

// A Kind is a class of token.
type Kind uint8

// The kinds.
const (
	Word Kind = iota
	// A Number starts with a digit, perhaps after a letter, and holds all that a version may: "v2.4.6-p7", "8.x".
	Number
	Mark
)

// A Token is a part of a text.
type Token struct {
	intel.Span
	Kind Kind
	// Lower is the text in lower case.
	Lower string
	// Joined is true if no space stands before it.
	Joined bool
}

// IsMark reports whether the token is one of some marks.
func (t Token) IsMark(marks string) bool {
	return t.Kind == Mark && strings.ContainsAny(t.Lower, marks)
}

// Split returns the first tokens of a text.
func Split(text string) []Token {
	tokens := make([]Token, 0, min(maxTokens, len(text)/4+1))
	for at := 0; at < len(text) && len(tokens) < maxTokens; {
		r, size := utf8.DecodeRuneInString(text[at:])
		t := Token{Span: intel.Span{Start: at, End: at + size}, Kind: Mark, Joined: len(tokens) > 0 && tokens[len(tokens)-1].End == at}
		switch {
		case unicode.IsSpace(r):
			at += size
			continue
		case startsNumber(text[at:]):
			t.Kind, t.End = Number, at+numberLength(text[at:])
		case prose.IsWordRune(r):
			t.Kind, t.End = Word, at+wordLength(text[at:])
		case (r == '<' || r == '>') && strings.HasPrefix(text[t.End:], "="):
			t.End++
		}
		t.Lower, at = strings.ToLower(text[t.Start:t.End]), t.End
		tokens = append(tokens, t)
	}
	return tokens
}

func isDigit(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

func startsNumber(s string) bool {
	if s[0]|0x20 == 'v' {
		return isDigit(strings.TrimPrefix(s[1:], "."), 0)
	}
	return isDigit(s, 0) || 'a' <= s[0]|0x20 && s[0]|0x20 <= 'z' && isDotted(s[1:])
}

// wordLength ends a word early where a version or a heading was run into it: "AC8V4.1", "AndroidVersions:".
func wordLength(s string) int {
	for i, r := range s {
		switch {
		case !prose.IsWordRune(r):
			return i
		case i == 0:
		case startsHeading(s[i:]), r|0x20 == 'v' && isDigit(s, i+1) && (isDigit(s, i-1) || isDotted(s[i+1:])):
			return i
		case (i > 3 && s[i-1] >= 'a' || strings.EqualFold(s[:i], "ver")) && isDotted(s[i:]):
			return i
		}
	}
	return len(s)
}

func isDotted(s string) bool {
	rest := strings.TrimLeft(s, "0123456789")
	return len(rest) < len(s) && strings.HasPrefix(rest, ".") && isDigit(rest, 1)
}

func startsHeading(s string) bool {
	return s[0] == 'V' && strings.HasPrefix(s, "Versions:") || s[0] == 'A' && strings.HasPrefix(s, "Android ID:")
}

func numberLength(s string) int {
	for i, r := range s {
		switch {
		case r == 't' && strings.HasPrefix(s[i:], "through "):
			return i
		case r < utf8.RuneSelf && prose.IsWordRune(r) && !startsHeading(s[i:]):
		case r == '*' && s[i-1] == '.':
		case r == '-' && isSpan(s[:i], s[i+1:]):
			return i
		case strings.ContainsRune("._-+~", r) && continuesNumber(s[i:]):
		default:
			return i
		}
	}
	return len(s)
}

// isSpan tells the hyphen of "12.2.3-12.2.11", between versions of one form, from that of "2.4.6-p7".
func isSpan(first, rest string) bool {
	const plain = "0123456789.x"
	last := strings.TrimRight(rest[:len(rest)-len(strings.TrimLeft(rest, plain))], ".")
	first = strings.TrimLeft(first, "vV")
	if !isDotted(first) || !isDotted(last) || strings.Trim(first, plain) != "" {
		return false
	}
	a, b := strings.Split(first, "."), strings.Split(last, ".")
	return len(b) >= len(a) && slices.CompareFunc(a, b, func(x, y string) int { return cmp.Or(len(x)-len(y), strings.Compare(x, y)) }) < 0
}

// continuesNumber reports whether what follows a separator still belongs to a version. A sentence may follow with no space.
func continuesNumber(s string) bool {
	if len(s) < 2 || s[1] >= utf8.RuneSelf || !prose.IsWordRune(rune(s[1])) {
		return strings.HasPrefix(s, ".*")
	}
	// In "V2_V1.0.3" the first is the hardware's.
	if s[0] != '.' && s[1]|0x20 == 'v' && isDotted(s[2:]) {
		return false
	}
	if slices.ContainsFunc([]string{".bin", ".img", ".zip", ".tar", ".jar", ".exe"}, func(suffix string) bool { return strings.HasPrefix(s, suffix) }) {
		return false
	}
	if s[0] != '.' || len(s) < 4 || !unicode.IsUpper(rune(s[1])) || !unicode.IsLower(rune(s[2])) {
		return true
	}
	return strings.HasPrefix(s, ".Final") || strings.HasPrefix(s, ".Beta") || strings.HasPrefix(s, ".Alpha")
}
