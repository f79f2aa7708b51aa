// Package rule finds the YARA, Sigma and Snort rules that a report prints.
package rule

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// maxRule bounds the search for a rule's end.
const maxRule = 256 << 10

// A listing is a rule as it was found.
type listing struct {
	intel.Span
	language   intel.RuleLanguage
	name, text string
	// fault says why the rule would not load.
	fault string
}

// Extract returns a document's rules, and where they stand. One that is cut short is set aside.
func Extract(doc *intel.Document) ([]intel.Rule, []intel.Span) {
	var (
		rules []intel.Rule
		spans []intel.Span
		seen  = map[string]bool{}
		done  int
	)
	for line := range prose.Lines(doc.Text, intel.Span{End: len(doc.Text)}) {
		if line.Start < done {
			continue
		}
		found, ok := read(doc.Text[:min(len(doc.Text), line.Start+maxRule)], line)
		if !ok {
			continue
		}
		// A rule may follow another on one line, so only what was read is passed over.
		done = found.End
		spans = append(spans, found.Span)
		if id := intel.FindingID("rule", found.text); !seen[id] {
			seen[id] = true
			rules = append(rules, intel.Rule{
				Finding: intel.Finding{
					ID: id, Confidence: 0.9, Method: "rule-syntax", SetAside: found.fault,
					Evidence: []intel.Evidence{doc.Cite(line)},
				},
				Language: found.language, Name: found.name, Text: found.text,
			})
		}
	}
	return rules, spans
}

func read(text string, line intel.Span) (listing, bool) {
	first, _, _ := strings.Cut(text[line.Start:min(line.End, line.Start+12)], " ")
	switch first {
	case "rule", "private", "global", "import":
		return readYARA(text, line.Start)
	case "title:":
		return readSigma(text, line.Start)
	case "alert", "drop", "reject":
		return readSnort(text, line.Start)
	}
	return listing{}, false
}

// quotedEnd returns the offset after the mark that closes the literal opening at i.
// Without one, the literal ends with its line, unless it may be wrapped.
func quotedEnd(text string, i int, wraps bool) int {
	mark := text[i]
	for i++; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case mark:
			return i + 1
		case '\n':
			if !wraps {
				return i
			}
		}
	}
	return len(text)
}
