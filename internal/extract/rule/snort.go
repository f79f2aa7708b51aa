package rule

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// readSnort reads the rule that starts at start. Snort reads a rule from one line, so wrapped lines are joined.
func readSnort(text string, start int) (listing, bool) {
	const maxSnort = 8 << 10
	text = text[:min(len(text), start+maxSnort)]
	header, _, found := strings.Cut(text[start:min(len(text), start+1000)], "(")
	if words := strings.Fields(header); !found || len(words) != 2 && !strings.Contains(header, "->") && !strings.Contains(header, "<>") || len(words) > 40 {
		return listing{}, false
	}
	end, closed := snortEnd(text, start+len(header))
	source := text[start:end]
	if !strings.Contains(source, "msg:") && !strings.Contains(source, "sid:") && !strings.Contains(source, "content:") {
		return listing{}, false
	}
	rule := listing{Span: intel.Span{Start: start, End: end}, language: intel.Snort, name: "Snort rule"}
	for line := range strings.Lines(straightened(source)) {
		rule.text += " " + strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line), ` \`))
		rule.text = strings.TrimSpace(rule.text)
	}
	if _, message, ok := strings.Cut(rule.text, "msg:"); ok {
		message, _, _ = strings.Cut(message, ";")
		rule.name = strings.Trim(message, ` "`)
	}
	if !closed {
		rule.fault = cutShort
	}
	return rule, true
}

// snortEnd returns the end of the options that open at i.
func snortEnd(text string, i int) (end int, closed bool) {
	end = i + 1
	for depth := 0; i < len(text) && !strings.HasPrefix(text[i:], "\nalert "); i++ {
		switch text[i] {
		case '"':
			i = quotedEnd(text, i) - 1
		case ';':
			end = i + 1
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1, true
			}
		}
	}
	return end, false
}
