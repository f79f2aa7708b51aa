package indicator

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

func isCited(m *mention) bool {
	return m.section == outline.References || m.section == outline.Boilerplate || m.Kind == scan.URL && (isFootnote(m) || isArticle(m.Value) || inSourceColumn(m) || isMarkedUp(m) || isShareOfIndicators(m)) ||
		(m.words().justBefore.Has(citationCues) || m.Kind == scan.Domain && isSource(m)) && !callsHostile(m)
}

func inSourceColumn(m *mention) bool {
	return m.column().Has("reference*|report|article|citation") || m.column().Is("source|sources|link")
}

// isMarkedUp accepts the target of a Markdown link or picture in a text. No author links to an attacker.
func isMarkedUp(m *mention) bool { return strings.HasSuffix(m.lead(), "](") }

// isFootnote reports whether a link follows a reference's number at the start of its line.
func isFootnote(m *mention) bool {
	text := m.in.Doc.Text[max(0, m.Start-8):m.Start]
	line := strings.LastIndexByte(text, '\n')
	number := strings.TrimSpace(text[line+1:])
	return (line >= 0 || m.Start < 8) && number != "" && strings.Trim(number, "[].0123456789") == "" && !m.listed()
}

// isArticle reports whether a URL's path is a headline or is filed by date.
func isArticle(url string) bool {
	const headlineWords = 4
	segments := strings.Split(url[strings.Index(url, ".")+1:], "/")
	for i, segment := range segments[1:] {
		words := 0
		for word := range strings.SplitSeq(segment, "-") {
			if len(word) > 1 && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz") == "" {
				words++
			}
		}
		dated := len(segment) == 2 && len(segments[i]) == 4 && strings.HasPrefix(segments[i], "20") && !strings.Contains(url, "/wp-content/")
		if words >= headlineWords || dated {
			return true
		}
	}
	return false
}

// isSource accepts a site that the text names as the author of what it tells.
func isSource(m *mention) bool {
	const credits prose.Cues = "documented by|conducted by|discovered by|found by|reported by|told|collaboration of|courtesy of|thanks to|help from|help from the|researchers at|researchers from"
	const telling prose.Cues = "describes|described|reported|reports that|said|says|wrote|writes|notes that|tracked|published|n d"
	return m.words().justBefore.EndsWith(credits) || m.words().justAfter.StartsWith(telling) || closesLinkTitle(m)
}

// closesLinkTitle accepts "A Headline of Some Length (site.com)", which is how browsers copy a link.
func closesLinkTitle(m *mention) bool {
	const headlineWords = 4
	text := m.in.Doc.Text
	after := text[m.End:min(len(text), m.End+2)]
	line := m.lead()[strings.LastIndexByte(m.lead(), '\n')+1:]
	return (after == ")" || after == ")\n") && strings.HasSuffix(line, " (") && prose.NewPhrase(line).Count() >= headlineWords &&
		!m.listed() && strings.Count(m.Value, ".") == 1 && !prose.NewPhrase(line).Has(hostCues)
}

// isShareOfIndicators accepts the address at which a publisher keeps its indicators or rules.
func isShareOfIndicators(m *mention) bool {
	path := strings.ToLower(m.Value)
	return strings.Contains(m.Host, "github") && (strings.Contains(path, "iocs") || prose.NewPhrase(path).Has("ioc|indicators|yara|sigma"))
}
