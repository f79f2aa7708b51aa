package rating

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/vuln"
)

const weaknessPrefix = "CWE-"

// takeQuotedVector replaces the metrics if the description spells them out, as Oracle's do.
func takeQuotedVector(text string, metrics *[vuln.MetricCount]vuln.Claim[string]) {
	const length = len("CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H")
	at := strings.Index(text, "CVSS:3.")
	if at < 0 || at+length > len(text) {
		return
	}
	if v, err := vuln.ParseVector(text[at : at+length]); err == nil {
		for i, letter := range v {
			metrics[i] = vuln.Claim[string]{Value: letter, Confidence: maxent.Rounded(1), Evidence: []intel.Span{{Start: at, End: at + length}}}
		}
	}
}

// withQuotedWeakness prefers the weakness that the description names by its id, if it does.
func withQuotedWeakness(text string, inferred vuln.Claim[string]) []vuln.Claim[string] {
	const longest = 4
	before, after, _ := strings.Cut(text, weaknessPrefix)
	digits := len(after) - len(strings.TrimLeft(after, "0123456789"))
	if digits == 0 || digits > longest || after[0] == '0' {
		return []vuln.Claim[string]{inferred}
	}
	span := intel.Span{Start: len(before), End: len(before) + len(weaknessPrefix) + digits}
	return []vuln.Claim[string]{{Value: text[span.Start:span.End], Confidence: maxent.Rounded(1), Evidence: []intel.Span{span}}}
}
