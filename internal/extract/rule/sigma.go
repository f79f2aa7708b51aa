package rule

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const sigmaKeys prose.Cues = "id|name|related|taxonomy|status|description|license|author|references|date|modified|" +
	"logsource|detection|fields|falsepositives|level|tags|scope"

// readSigma reads the rule whose "title:" line starts at start.
func readSigma(text string, start int) (listing, bool) {
	start = strings.LastIndexByte(text[:start], '\n') + 1
	margin := len(text[start:]) - len(strings.TrimLeft(text[start:], " \t"))
	end, at, complete := start, start, false
	for line := range strings.Lines(text[start:]) {
		if strings.TrimSpace(line) != "" {
			if at > start && !continuesSigma(line, margin, complete) {
				break
			}
			complete = complete || strings.HasPrefix(strings.TrimSpace(line), "condition:")
			end = at + len(strings.TrimRight(line, " \n"))
		}
		at += len(line)
	}
	source := text[start:end]
	if !strings.Contains(source, "detection:") {
		return listing{}, false
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(source), "title:"), "\n")
	found := listing{Span: intel.Span{Start: start, End: end}, language: intel.Sigma, name: strings.Trim(title, ` "'`), text: source}
	var rule struct{ Detection map[string]yaml.Node }
	if err := yaml.Unmarshal([]byte(source), &rule); err != nil || len(rule.Detection) < 2 || rule.Detection["condition"].Kind == 0 {
		found.fault = "the rule lost its indentation or is cut short"
	}
	return found, true
}

// continuesSigma takes any key until the rule is complete, so that one which lost its indentation is still recognised.
func continuesSigma(line string, margin int, complete bool) bool {
	trimmed := strings.TrimLeft(line, " \t\u00a0")
	if len(line)-len(trimmed) > margin || strings.HasPrefix(trimmed, "- ") || strings.HasPrefix(trimmed, "#") {
		return true
	}
	key, _, keyed := strings.Cut(trimmed, ":")
	return keyed && key != "title" && !strings.Contains(key, " ") && (!complete || key == strings.ToLower(key) && prose.NewPhrase(key).Is(sigmaKeys))
}
