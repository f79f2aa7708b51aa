package metadata

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// ParseTLP returns the level in a field that is known to hold one, with or without "TLP:".
func ParseTLP(text string) intel.TLP {
	level, _ := cutLevel(text)
	for _, m := range findMentions(text) {
		level = level.Stricter(m.level)
	}
	return level
}

// A mention is a place where a text names a level.
type mention struct {
	intel.Span
	level intel.TLP
}

func findMentions(text string) []mention {
	var mentions []mention
	for _, name := range []string{"TLP", "tlp", "Tlp", "Light Protocol", "LIGHT PROTOCOL"} {
		for at := 0; ; {
			i := strings.Index(text[at:], name)
			if i < 0 {
				break
			}
			start := at + i
			at = start + len(name)
			if previous, _ := utf8.DecodeLastRuneInString(text[:start]); isDateLetter(previous) || previous == '.' && name == "tlp" {
				continue
			}
			if level, n := cutLevel(text[at:]); level != "" {
				mentions = append(mentions, mention{intel.Span{Start: start, End: at + n}, level})
			}
		}
	}
	if start := strings.Index(text, "T L P"); start >= 0 {
		line, _, _ := strings.Cut(text[start:min(len(text), start+60)], "\n")
		if level, _ := cutLevel(strings.ReplaceAll(line, " ", "")[len("TLP"):]); level != "" {
			mentions = append(mentions, mention{intel.Span{Start: start, End: start + len(line)}, level})
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return a.Start - b.Start })
	return mentions
}

// cutLevel reads the colour that follows "TLP", and returns how many bytes that took.
func cutLevel(text string) (intel.TLP, int) {
	text = text[:min(len(text), 60)]
	word, rest := cutWord(text)
	if prose.Among(word, "level marking classification") {
		word, rest = cutWord(rest)
	}
	var level intel.TLP
	switch word {
	case "clear", "white":
		level = intel.TLPClear
	case "green":
		level = intel.TLPGreen
	case "red":
		level = intel.TLPRed
	case "amberstrict":
		level = intel.TLPAmberStrict
	case "amber":
		level = intel.TLPAmber
		if next, after := cutWord(rest); next == "strict" {
			level, rest = intel.TLPAmberStrict, after
		}
	}
	return level, len(text) - len(rest)
}

// cutWord skips the punctuation that people put inside a marking, and returns the next word in lower case.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || strings.ContainsRune(":：_+*/|()[]\u00ad\u200b", r)
	})
	rest = strings.TrimLeftFunc(text, isDateLetter)
	return strings.ToLower(text[:len(text)-len(rest)]), rest
}

// isMarkingLine accepts a line that holds a marking and little else.
func isMarkingLine(text string) bool {
	text = strings.TrimPrefix(text, "Traffic Light Protocol (")
	mentions := findMentions(text)
	return len(mentions) > 0 && (len(text)-mentions[0].Len() < 18 || mentions[0].Start < 2 && anyAmong(words(text), sharingWords))
}
