package network

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/exposure"
)

// A phrase is a change as a user writes it: a verb, and lists of names between keywords.
type phrase struct {
	verb string
	// parts holds the names after each keyword, and under "" those after the verb.
	parts map[string][]string
}

func keywordOf(word string) (keyword string, is bool) {
	if word = strings.ToLower(word); word == "->" || word == "→" {
		return "to", true
	}
	return word, word == "to" || word == "on" || word == "in"
}

func divides(r rune) bool { return r == ',' || unicode.IsSpace(r) }

// parsePhrase reads one. Commas divide names, and a name in double quotes may hold a comma or a keyword.
func parsePhrase(text string) (phrase, error) {
	p := phrase{parts: map[string][]string{}}
	keyword, open := "", false
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		if text[0] == ',' {
			text, open = text[1:], false
			continue
		}
		end := strings.IndexFunc(text+" ", divides)
		word := text[:end]
		next, isKeyword := keywordOf(word)
		if text[0] == '"' {
			quoted, err := strconv.QuotedPrefix(text)
			if err != nil {
				return p, errors.New("a quotation mark is not closed")
			}
			word, _ = strconv.Unquote(quoted) // It has just been checked.
			end = len(quoted)
		}
		switch text = text[end:]; {
		case p.verb == "":
			p.verb = strings.ToLower(word)
		case isKeyword:
			keyword, open = next, false
			p.parts[keyword] = append([]string{}, p.parts[keyword]...)
		case open:
			p.parts[keyword][len(p.parts[keyword])-1] += " " + word
		default:
			p.parts[keyword], open = append(p.parts[keyword], word), true
		}
	}
	return p, nil
}

// has reports whether the verb and each keyword have names after them, and no other keyword stands there.
func (p phrase) has(keywords []string) bool {
	for keyword, names := range p.parts {
		if len(names) == 0 || keyword != "" && !slices.Contains(keywords, keyword) {
			return false
		}
	}
	return len(p.parts[""]) > 0
}

// Phrase returns the change that tries a fix.
func Phrase(fix exposure.Fix) string {
	switch fix.Remedy {
	case exposure.Rotate:
		return "rotate " + listed(fix.Credential)
	case exposure.Block, exposure.Distrust:
		return string(fix.Remedy) + " " + listed(fix.From) + " to " + listed(fix.To)
	}
	text := "patch " + listed(fix.CVEs...)
	if fix.Software != "" {
		text += " in " + listed(fix.Software)
	}
	return text + " on " + listed(fix.Assets...)
}

func listed(names ...string) string {
	names = slices.Clone(names)
	for i, name := range names {
		words := strings.FieldsFunc(name, divides)
		reserved := slices.ContainsFunc(words, func(word string) bool {
			_, is := keywordOf(word)
			return is
		})
		if quoted := strconv.Quote(name); reserved || name == "" || strings.Join(words, " ") != name || len(quoted) != len(name)+2 {
			names[i] = quoted
		}
	}
	return strings.Join(names, ", ")
}
