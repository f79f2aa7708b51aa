package ranges

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// A symbol is some tokens with one role.
type symbol struct {
	intel.Span
	role role
	// product is the index of a name.
	product int
	// embedded marks a version that is part of a longer word or a path.
	embedded bool
	// refined marks a version that an update or a service pack follows.
	refined bool
	// closed marks a release that is named with a range of its own updates, so that no other bound is meant for it.
	closed bool
}

// scan gives the tokens their roles, and leaves out the fillers.
func scan(tokens []token.Token, products []intel.Span) []symbol {
	symbols := make([]symbol, 0, len(tokens))
	product := 0
	for i := 0; i < len(tokens); {
		for product < len(products) && products[product].End <= tokens[i].Start {
			product++
		}
		s, first, length := symbol{product: product}, i, 1
		switch {
		case product < len(products) && products[product].Start <= tokens[i].Start:
			s.role = name
		case isLocator(tokens[i:]), isSlashedDate(tokens[i:]):
			length = chunkLength(tokens[i:])
		case tokens[i].Kind == token.Number:
			s.role, s.embedded = version, isEmbedded(tokens, i)
			length, s.refined = versionLength(tokens[i:])
		case isFullStop(tokens[i:]):
			s.role = stop
		default:
			s.role, length = cueAt(tokens[i:])
			if s.role == andEarlier && opensBound(tokens[i+length:]) {
				s.role, length = separator, 1
			}
			if s.role == other && len(symbols) > 0 && !tokens[i].Joined && isDue(symbols[len(symbols)-1].role, tokens[i].Lower) {
				s.role, length = codeAt(tokens[i:])
			}
		}
		s.Span = intel.Span{Start: tokens[i].Start, End: tokens[i+length-1].End}
		for i += length; s.refined && refinementLength(tokens[i:]) > 0; {
			i += refinementLength(tokens[i:])
		}
		if updates := updatesLength(tokens[i:]); s.role == version && updates > 0 {
			i, s.refined, s.closed = i+updates, false, true
		}
		if s.role == version && isAlias(tokens[i:]) {
			// The longer number is the exact one, and can be compared as an update's name cannot.
			if s.refined || strings.Count(tokens[i+1].Lower, ".") > strings.Count(tokens[first].Lower, ".") {
				s.Span, s.refined = tokens[i+1].Span, false
			}
			i += len("(1)")
		}
		if s.role == version || s.role == name && s.End == products[product].End && !opensVersion(tokens[i:]) {
			i += remarkLength(tokens[i:])
		}
		if s.role != filler {
			symbols = append(symbols, s)
		}
	}
	return symbols
}

// isAlias is true at the bracket of "6.11 P3 (6.11.0.3)", which gives a version its other number.
func isAlias(tokens []token.Token) bool {
	return len(tokens) > 2 && tokens[0].Lower == "(" && tokens[1].Kind == token.Number && strings.Contains(tokens[1].Lower, ".") && tokens[2].Lower == ")"
}

// isSlashedDate is true of "13/09/2017".
func isSlashedDate(tokens []token.Token) bool {
	return len(tokens) > 4 && tokens[1].Lower == "/" && tokens[3].Lower == "/" && len(tokens[0].Lower) <= 2 && len(tokens[2].Lower) <= 2 &&
		len(tokens[4].Lower) == 4 && strings.HasPrefix(tokens[4].Lower, "20")
}

// opensVersion is true at the bracket of "Acme (version 7)" and "Acme (v7)".
func opensVersion(tokens []token.Token) bool {
	return len(tokens) > 1 && strings.HasPrefix(tokens[1].Lower, "v")
}

// isDue reports whether a word stands where a version is expected, and may start one.
func isDue(after role, word string) bool {
	lettered := len(word) > 2 && isDigit(word[1])
	return after == name || after == label || after == below || after == upTo || after == from || lettered && (after == to || after == separator)
}

// isLocator is true at the start of a URL or a CPE, whose numbers are not read.
func isLocator(tokens []token.Token) bool {
	return len(tokens) > 2 && tokens[1].Lower == ":" && tokens[2].Joined && slices.Contains([]string{"http", "https", "cpe"}, tokens[0].Lower)
}

// chunkLength counts the tokens up to the next space.
func chunkLength(tokens []token.Token) int {
	length := 1
	for length < len(tokens) && tokens[length].Joined {
		length++
	}
	return length
}

// codeAt reads a version that starts with letters, such as "r41p0" or "MagicV100R005". If it is the name of a firmware
// file with a plain version inside, as in "US_AC10_V15.03.06", the part before that is filler.
func codeAt(tokens []token.Token) (role, int) {
	const longest = 16
	length, digits := 0, 0
	for i, t := range tokens[:min(len(tokens), longest)] {
		if i > 0 && !t.Joined || t.Kind == token.Mark && (i == 0 || !t.IsMark("-_.")) {
			break
		}
		if t.Kind == token.Number && t.Lower[0] == 'v' && strings.Contains(t.Lower, ".") && tokens[i-1].Lower != "." {
			return filler, i
		}
		if t.Kind != token.Mark {
			length, digits = i+1, digits+len(t.Lower)-len(strings.Map(withoutDigits, t.Lower))
		}
	}
	// Graphics drivers count as in "r4p0".
	if w := tokens[0].Lower; len(w) == len("r4p0") && w[0] == 'r' && w[2] == 'p' && digits == 2 {
		return version, length
	}
	if digits < 3 || slices.Contains([]string{"cve", "cwe", "sub"}, tokens[0].Lower) || digits < 5 && !isDigit(tokens[0].Lower[min(1, len(tokens[0].Lower)-1)]) {
		return other, 1
	}
	return version, length
}

func withoutDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

func isFullStop(tokens []token.Token) bool {
	return tokens[0].Lower == "." && (len(tokens) == 1 || !tokens[1].Joined || tokens[1].Lower == "this")
}

// opensBound tells the "and before" of "from 1.0 and before 1.3" from that of "1.3 and before".
func opensBound(rest []token.Token) bool {
	for _, t := range rest[:min(len(rest), 2)] {
		if t.Lower == "to" || t.Lower == "than" || t.Kind == token.Number {
			return true
		}
		if t.Lower != "version" {
			break
		}
	}
	return false
}

func isEmbedded(tokens []token.Token, i int) bool {
	if i < 2 || !tokens[i].Joined || !tokens[i-1].Joined || tokens[i].Lower[0] == 'v' && tokens[i-1].Lower != "/" {
		return false
	}
	return tokens[i-2].Kind == token.Word && tokens[i-2].Lower != "ver" && tokens[i-1].IsMark(`-_/\=#+.`)
}

// versionLength takes in the brackets of "15.2(4)E1", and tells whether an update follows.
func versionLength(tokens []token.Token) (length int, refined bool) {
	length = 1
	if len(tokens) > 3 && tokens[1].Lower == "(" && tokens[1].Joined && tokens[2].Kind != token.Mark && tokens[3].Lower == ")" && strings.Count(tokens[0].Lower, ".") <= 1 {
		if length = 4; len(tokens) > 4 && tokens[4].Joined && tokens[4].Kind != token.Mark {
			length++
		}
	}
	return length, refinementLength(tokens[length:]) > 0
}

// remarkLength counts the tokens of a bracket that says nothing of bounds, such as the "(model A35)"
// of "before 1.09 (model A35), 2.17", so that the list goes on after it.
func remarkLength(tokens []token.Token) int {
	const longest = 14
	if len(tokens) == 0 || tokens[0].Lower != "(" {
		return 0
	}
	for i, t := range tokens[:min(len(tokens), longest)] {
		if t.Lower == ")" {
			return i + 1
		}
		r, _ := cueAt(tokens[i:])
		if t.Kind == token.Number && strings.Contains(t.Lower, ".") || !slices.Contains([]role{other, filler, separator, label, update}, r) {
			break
		}
	}
	return 0
}

// updatesLength counts the tokens of a "before Patch 41" or "GA through update 92" at the start.
func updatesLength(tokens []token.Token) int {
	bound := 0
	if len(tokens) > 0 && tokens[0].Lower == "ga" {
		bound++
	}
	if bound == len(tokens) || tokens[bound].Lower != "before" && tokens[bound].Lower != "through" {
		return 0
	}
	if rest := tokens[bound+1:]; refinementLength(rest) > 0 && rest[0].Lower != "build" {
		return bound + 1 + refinementLength(rest)
	}
	return 0
}

// refinementLength counts the tokens of an "Update 7", "SP1" or "build 1234" at the start.
func refinementLength(tokens []token.Token) int {
	if len(tokens) == 0 {
		return 0
	}
	word := tokens[0].Lower
	if stem := strings.TrimRight(word, "0123456789"); stem != word && tokens[0].Kind == token.Word {
		if r, _ := cueAt([]token.Token{{Lower: stem}}); r == update || stem == "u" || stem == "p" || stem == "r" {
			return 1
		}
	}
	r, length := cueAt(tokens)
	if (r == update || word == "patch" || word == "build") && length < len(tokens) && tokens[length].Kind == token.Number {
		return length + 1
	}
	return 0
}
