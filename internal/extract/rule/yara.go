package rule

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// readYARA reads the rule that starts at start, with the imports before it.
func readYARA(text string, start int) (listing, bool) {
	name, body := yaraHeader(text[start:min(len(text), start+600)])
	if name == "" {
		return listing{}, false
	}
	end, fault := yaraEnd(text, start+body)
	source := strings.TrimSpace(text[start:end])
	if !strings.Contains(source, "condition") {
		if !strings.Contains(source, "strings:") && !strings.Contains(source, "meta:") {
			return listing{}, false
		}
		fault = "the rule has no condition"
	}
	if fault == "" && strings.Contains(source, "= “") {
		fault = "the rule's quotation marks were typeset, so it would not compile"
	}
	return listing{intel.Span{Start: start, End: start + len(source)}, intel.YARA, name, source, fault}, true
}

// yaraHeader returns the rule's name and the offset of its opening brace.
func yaraHeader(text string) (name string, body int) {
	header, _, found := strings.Cut(text, "{")
	words := strings.Fields(strings.ReplaceAll(header, ":", " : "))
	for len(words) > 2 && words[0] == "import" {
		words = words[2:]
	}
	for len(words) > 0 && (words[0] == "private" || words[0] == "global") {
		words = words[1:]
	}
	if !found || len(words) < 2 || words[0] != "rule" || len(words) > 2 && words[2] != ":" && !strings.HasPrefix(words[2], "/") {
		return "", 0
	}
	if strings.ContainsFunc(words[1], func(r rune) bool { return r != '_' && !prose.IsWordRune(r) }) {
		return "", 0
	}
	return words[1], len(header)
}

// yaraEnd returns the end of the braces that open at i. Braces in strings, patterns and comments do not count.
func yaraEnd(text string, i int) (end int, fault string) {
	// lastPart is where a rule that never closes is taken to stop.
	lastPart, depth := i+1, 0
	for i < len(text) {
		rest := text[i:]
		switch c := text[i]; {
		case c == '"' || c == '/' && opensPattern(text[:i]):
			end := quotedEnd(text, i, false)
			if next := strings.IndexByte(text[end:min(len(text), end+200)], c); text[end-1] != c || end == i+1 {
				fault = "a line break divides one of the rule's strings, so it would not compile"
				end += next + 1
			}
			i, lastPart = end, end
			continue
		case strings.HasPrefix(rest, "//"):
			i += skipTo(rest, "\n") - 1
		case strings.HasPrefix(rest, "/*"):
			i += skipTo(rest, "*/")
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return i + 1, fault
			}
			lastPart = i + 1
		case strings.HasPrefix(rest, "\nrule ") || i-lastPart > 4096:
			return lastPart, "the rule is cut short"
		}
		i++
	}
	return lastPart, "the rule is cut short"
}

func opensPattern(before string) bool {
	before = strings.TrimRight(before[max(0, len(before)-20):], " \t")
	return strings.HasSuffix(before, "=") || strings.HasSuffix(before, "matches") || strings.HasSuffix(before, "(")
}

func skipTo(text, end string) int {
	if i := strings.Index(text, end); i >= 0 {
		return i + len(end) - 1
	}
	return len(text)
}
