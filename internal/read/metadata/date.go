package metadata

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/prose"
)

// ParseDate returns the first date in a field that is known to hold one, at
// midnight UTC of the day as written. A month alone gives its first day. The
// result is zero if there is no date, or if day and month cannot be told apart.
func ParseDate(text string) time.Time {
	text = strings.TrimSpace(text)
	for _, layout := range []string{"20060102", "2006-01"} {
		if date, err := time.Parse(layout, text); err == nil && isYear(date.Year()) {
			return date
		}
	}
	date, _, _ := findDate(text)
	return date
}

// surroundings is the text on either side of a date.
type surroundings struct{ before, after string }

// A token is a number or a word, with its place in the text.
type token struct {
	text       string
	start, end int
	// number is -1 for a word.
	number int
}

func findDate(text string) (time.Time, surroundings, bool) {
	if len(text) > maxLineBytes || !strings.Contains(text, "20") && !strings.Contains(text, "19") {
		return time.Time{}, surroundings{}, false
	}
	tokens := tokenize(text)
	for i := range tokens {
		year, month, day, n := matchDate(text, tokens[i:])
		if n == 0 {
			continue
		}
		date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
		if date.Day() != day || int(date.Month()) != month {
			break
		}
		return date, surroundings{text[:tokens[i].start], text[tokens[i+n-1].end:]}, true
	}
	return time.Time{}, surroundings{}, false
}

// matchDate reads a date from the first tokens, and returns how many it took.
func matchDate(text string, tokens []token) (year, month, day, n int) {
	// The shape has a letter for each token: Year, Month's name, or a small Number.
	var shape []byte
	var values []int
parts:
	for i, t := range tokens[:min(len(tokens), 3)] {
		if i > 0 && t.start-tokens[i-1].end > len(" , ") {
			break
		}
		switch named := monthNamed(t.text); {
		case named > 0:
			shape, values = append(shape, 'M'), append(values, named)
		case isYear(t.number):
			shape, values = append(shape, 'Y'), append(values, t.number)
		case t.number > 0 && t.number <= 31:
			shape, values = append(shape, 'N'), append(values, t.number)
		default:
			break parts
		}
	}
	switch s := string(shape); {
	case s == "YNN", s == "YMN":
		return values[0], values[1], values[2], 3
	case s == "NMY", s == "NNY" && values[0] >= values[1] && (values[0] > 12 || values[0] == values[1]):
		return values[2], values[1], values[0], 3
	case s == "MNY", s == "NNY" && values[1] > 12:
		return values[2], values[0], values[1], 3
	case strings.HasPrefix(s, "MY"):
		return values[1], values[0], 1, 2
	case s == "YN" && strings.ContainsAny(text[tokens[1].start:tokens[1].end], "月월"):
		return values[0], values[1], 1, 2
	}
	return 0, 0, 0, 0
}

// tokenize folds the small words of a date ("7th of", "年") into the token before them.
func tokenize(text string) []token {
	var tokens []token
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		inToken := isDateLetter
		if isDigit(r) {
			inToken = isDigit
		}
		end := at + size
		if inToken(r) {
			end = len(text) - len(strings.TrimLeftFunc(text[at:], inToken))
		}
		word := strings.ToLower(text[at:end])
		switch {
		case len(tokens) > 0 && prose.Among(word, "st nd rd th of de er 年 月 日 년 월 일"):
			tokens[len(tokens)-1].end = end
		case inToken(r):
			number, err := strconv.Atoi(word)
			if err != nil || len(word) == 3 || len(word) > 4 {
				number = -1
			}
			tokens = append(tokens, token{text: word, start: at, end: end, number: number})
		}
		at = end
	}
	return tokens
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isDateLetter leaves out the scripts that put no spaces between words.
func isDateLetter(r rune) bool { return r < 0x2e80 && unicode.IsLetter(r) }

func isYear(n int) bool { return n >= 1990 && n < 2100 }

// monthNamed knows English, German, French, Spanish, Portuguese and Italian. It returns 0 for any other word.
func monthNamed(word string) int {
	if len(word) < len("may") || len(word) > len("septiembre") {
		return 0
	}
	for i, names := range [...]string{
		"january jan januar janvier enero janeiro gennaio",
		"february feb februar février febrero fevereiro febbraio",
		"march mar märz mars marzo março",
		"april apr avril abril aprile",
		"may mai mayo maio maggio",
		"june jun juni juin junio junho giugno",
		"july jul juli juillet julio julho luglio",
		"august aug août agosto",
		"september sep sept septembre septiembre setembro settembre",
		"october oct oktober octobre octubre outubro ottobre",
		"november nov novembre noviembre novembro",
		"december dec dezember décembre diciembre dezembro dicembre",
	} {
		if prose.Among(word, names) {
			return i + 1
		}
	}
	return 0
}
