package rule

import (
	"slices"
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
	end, closed, _ := yaraEnd(text, start+body)
	source := text[start:end]
	if !strings.Contains(source, "condition") && !strings.Contains(source, "strings:") && !strings.Contains(source, "meta:") {
		return listing{}, false
	}
	rule := listing{Span: intel.Span{Start: start, End: end}, language: intel.YARA, name: name, text: straightened(source)}
	if !closed || !strings.Contains(source, "condition") {
		rule.fault = cutShort
		return rule, true
	}
	// A page's width breaks long strings. In metadata that is mended; in a pattern, a lost space would change what matches.
	_, _, wrapped := yaraEnd(rule.text, strings.IndexByte(rule.text, '{'))
	patterns := strings.Index(rule.text, "strings:")
	for _, literal := range slices.Backward(wrapped) {
		if patterns >= 0 && literal.Start > patterns {
			rule.fault = "a line break divides one of the rule's strings, so it would not compile"
			continue
		}
		pieces, glue := strings.Fields(rule.text[literal.Start:literal.End]), " "
		if len(pieces) == 2 {
			glue = ""
		}
		rule.text = rule.text[:literal.Start] + strings.Join(pieces, glue) + rule.text[literal.End:]
	}
	rule.text = rejoinComments(rule.text)
	return rule, true
}

// rejoinComments mends a comment among a rule's strings that a page's width broke. Each string there opens with "$".
func rejoinComments(rule string) string {
	start, end := strings.Index(rule, "strings:"), strings.LastIndex(rule, "condition")
	if start < 0 || end < start {
		return rule
	}
	lines := strings.Split(rule[start:end], "\n")
	inHex, afterComment := false, false
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if afterComment && !inHex && !strings.ContainsAny(line[:1], "$/*") {
			lines[i] = "// " + line
		}
		code, _, commented := strings.Cut(lines[i], "//")
		if open, closed := strings.Contains(code, "{"), strings.Contains(code, "}"); open || closed {
			inHex = !closed
		}
		afterComment = commented && strings.Count(code, `"`)%2 == 0
	}
	return rule[:start] + strings.Join(lines, "\n") + rule[end:]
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

// yaraEnd returns the end of the braces that open at i, and the literals that run over a line's end.
// Braces in strings, patterns and comments do not count.
func yaraEnd(text string, i int) (end int, closed bool, wrapped []intel.Span) {
	const maxLiteral, maxBare = 8192, 4096
	// A rule that never closes is taken to stop after its last literal.
	end = i + 1
	for depth := 0; i < len(text) && i-end < maxBare && !strings.HasPrefix(text[i:], "\nrule "); i++ {
		rest := text[i:]
		switch c := text[i]; {
		case strings.HasPrefix(rest, "//"):
			i += skipTo(rest, "\n") - 1
		case strings.HasPrefix(rest, "/*"):
			i += skipTo(rest, "*/")
		case c == '"' || c == '/' && opensPattern(text[:i]):
			if end = quotedEnd(text[:min(len(text), i+maxLiteral)], i); strings.Contains(text[i:end], "\n") {
				wrapped = append(wrapped, intel.Span{Start: i, End: end})
			}
			i = end - 1
		case c == '{':
			depth++
		case c == '}':
			end = i + 1
			if depth--; depth == 0 {
				return end, true, wrapped
			}
		case c == '\n' && (strings.HasPrefix(strings.TrimLeft(rest[:min(len(rest), 20)], " \t\n"), "$") || depth > 1):
			end = i
		}
	}
	return end, false, wrapped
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
