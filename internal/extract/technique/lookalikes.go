package technique

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	productOpenings prose.Cues = "model|part|part number|part no|p n|serial|serial number|sku|ticket|order|invoice|room|flight|form"
	productEndings  prose.Cues = "processor*|cpu*|gpu*|chip*|soc|series|model*|laptop*|workstation*|tablet*|printer*|graphics|board*"
)

// isProductCode recognises part numbers, file names and other look-alikes by what touches them.
func isProductCode(text string, w writtenID) bool {
	if strings.Contains(w.id, ".") {
		return false
	}
	before, after := text[max(0, w.Start-nearBytes):w.Start], text[w.End:min(len(text), w.End+nearBytes)]
	token := before[strings.LastIndexAny(before, " \t\n([")+1:]
	// Sigma's tags and MITRE's links join an id to other words.
	if lower := strings.ToLower(token); strings.Contains(lower, "attack.") || strings.HasSuffix(lower, "/techniques/") {
		return false
	}
	if len(token) > 1 && strings.ContainsAny(token[len(token)-1:], `-_/\=.`) && !isJoinable(token[:len(token)-1]) {
		return true
	}
	if len(after) > 1 && isAlphanumeric(after[1]) {
		rest := after[1:]
		if i := strings.IndexAny(rest, " \t\n)],.:;"); i >= 0 {
			rest = rest[:i]
		}
		if strings.ContainsAny(after[:1], "-_") && !isJoinable(rest) || after[0] == '.' && 'a' <= rest[0] {
			return true
		}
	}
	// The word has to be on the id's own line and cell.
	before = before[strings.LastIndexAny(before, "\t\n([")+1:]
	if i := strings.IndexAny(after, "\t\n)],.:;"); i >= 0 {
		after = after[:i]
	}
	return prose.NewPhrase(before).EndsWith(productOpenings) || prose.NewPhrase(after).StartsWith(productEndings)
}

// isJoinable accepts what writers join to an id: another id, or a word of its name, as in "T1566-Phishing".
func isJoinable(token string) bool {
	const shortestWord = 4
	return holdsID(token) || len(token) >= shortestWord && !strings.ContainsAny(token, `0123456789/\.`) && token != strings.ToUpper(token)
}

// followsName reports whether a capitalised word stands just before an id, as a brand does before its model.
func followsName(text string, w writtenID) bool {
	before, spaced := strings.CutSuffix(text[max(0, w.Start-nearBytes):w.Start], " ")
	word := before[strings.LastIndexAny(before, " \t\n")+1:]
	return spaced && word != "" && 'A' <= word[0] && word[0] <= 'Z' && isAlphanumeric(word[len(word)-1]) && !holdsID(word)
}
