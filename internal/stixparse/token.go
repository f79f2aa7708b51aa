package stixparse

import (
	"slices"
	"strings"
)

// token reads a word, an operator, a literal with its quotes or any one byte, or "" at the end.
func (p *patternParser) token() string {
	p.skipSpace()
	n := min(1, len(p.rest))
	switch {
	case n == 0:
	case p.rest[0] == '\'':
		n = literalLength(p.rest)
	case isWordByte(p.rest[0]):
		for n < len(p.rest) && isWordByte(p.rest[n]) {
			n++
		}
	default:
		n = max(n, len(p.rest)-len(strings.TrimLeft(p.rest, "=!<>")))
	}
	token := p.rest[:n]
	p.rest = p.rest[n:]
	return token
}

// take reads the next token if it is one of some.
func (p *patternParser) take(tokens ...string) bool {
	p.skipSpace()
	before := p.rest
	found := slices.Contains(tokens, p.token())
	if !found {
		p.rest = before
	}
	return found
}

// skipSpace passes over comments too.
func (p *patternParser) skipSpace() {
	for {
		switch p.rest = strings.TrimSpace(p.rest); {
		case strings.HasPrefix(p.rest, "//"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case strings.HasPrefix(p.rest, "/*"):
			_, p.rest, _ = strings.Cut(p.rest[2:], "*/")
		default:
			return
		}
	}
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

// literalLength returns that of the literal which opens a text. One that never closes takes all the rest.
func literalLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\'':
			return i + 1
		}
	}
	return len(text)
}

// unquoted returns a literal's text, and "" for any other token. A backslash that escapes nothing stays, as in a careless path.
func unquoted(token string) string {
	var text strings.Builder
	for i := 1; i < len(token) && token[0] == '\''; i++ {
		if token[i] == '\'' {
			return text.String()
		} else if token[i] == '\\' && i+1 < len(token) && (token[i+1] == '\\' || token[i+1] == '\'') {
			i++
		}
		text.WriteByte(token[i])
	}
	return ""
}
