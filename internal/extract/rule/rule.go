// Package rule finds the YARA, Sigma and Snort rules that a report prints.
package rule

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// maxRule bounds the search for a rule's end.
const maxRule = 256 << 10

const (
	cutShort = "the rule is cut short"
	misread  = "the rule was read by OCR, and one wrong character would change what it matches"
)

// A listing is a rule as it was found.
type listing struct {
	intel.Span
	// opening is its first line.
	opening    intel.Span
	language   intel.RuleLanguage
	name, text string
	// fault says why the rule would not load.
	fault string
}

// Extract returns a document's rules, and where they stand. One that would not load, or that OCR read, is set aside.
func Extract(doc *intel.Document) ([]intel.Rule, []intel.Span) {
	var (
		found []listing
		done  int
	)
	for line := range prose.Lines(doc.Text, intel.Span{End: len(doc.Text)}) {
		if line.Start < done {
			continue
		}
		if rule, ok := read(doc.Text[:min(len(doc.Text), line.Start+maxRule)], line); ok {
			rule.opening = line
			if doc.ReadByOCR(line) || doc.ReadByOCR(intel.Span{Start: rule.End - 1}) {
				rule.fault = misread
			}
			found, done = append(found, rule), rule.End
		}
	}
	selfContained(found)
	checkSyntax(found)
	var (
		rules []intel.Rule
		spans []intel.Span
		seen  = map[string]bool{}
	)
	sound := map[string]bool{}
	for _, rule := range found {
		sound[rule.text] = sound[rule.text] || rule.fault != misread
	}
	for _, rule := range found {
		spans = append(spans, rule.Span)
		if id := intel.FindingID("rule", rule.text); !seen[id] && (rule.fault != misread || !sound[rule.text]) {
			seen[id] = true
			rules = append(rules, intel.Rule{
				Finding: intel.Finding{
					ID: id, Confidence: 0.9, Method: "rule-syntax", SetAside: rule.fault,
					Evidence: []intel.Evidence{doc.Cite(rule.opening)},
				},
				Language: rule.language, Name: rule.name, Text: rule.text,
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

// straightened undoes the curly quotation marks that a blog's typesetter put in a rule, which would keep it from loading.
func straightened(rule string) string {
	if strings.Count(rule, "“")+strings.Count(rule, "”") <= strings.Count(rule, `"`) {
		return rule
	}
	return strings.NewReplacer("“", `"`, "”", `"`, "″", `"`).Replace(rule)
}

// quotedEnd returns the offset after the mark that closes the literal opening at i, or the text's end.
func quotedEnd(text string, i int) int {
	mark := text[i]
	for i++; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case mark:
			return i + 1
		}
	}
	return len(text)
}
