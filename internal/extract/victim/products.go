package victim

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	flawCues      prose.Cues = "vulnerab*|exploit*|cve|flaw*|unpatched|zero day*|target*|compromised"
	beforeProduct prose.Cues = "vulnerability in|vulnerabilities in|flaw in|flaws in|bug in|day in|affecting|affects|vulnerable|unpatched|facing|exposed"
	afterProduct  prose.Cues = "server|servers|router*|appliance*|device*|firewall*|gateway*|vpn*|instances|software|plugin*|vulnerabilit*|zero day*"
	notProducts   prose.Cues = "the|a|an|this|these|that|cve|c2|c|rce|remote|other|some|many|multiple|all|both|several|new|critical|vulnerable|" +
		"compromised|targeted|internet|web|vpn|dns|http|https|ftp|ssh|smb|rdp|command|figure|table|two|our"
)

// products returns the capitalised phrases that a sentence speaks of as it would of an attacked
// product: "a flaw in Heron Gateway", "unpatched Heron servers". Most products are in no list.
func products(doc *intel.Document, sentence intel.Span) []intel.Span {
	const maxWords, reach, maxSentence = 4, 30, 1000
	if sentence.Len() > maxSentence || !prose.NewPhrase(doc.Slice(sentence)).Has(flawCues) {
		return nil
	}
	var found []intel.Span
	words := slices.Collect(prose.Words(doc.Text, sentence))
	for i := 0; i < len(words); i++ {
		if first := doc.Slice(words[i]); first[0] < 'A' || first[0] > 'Z' || prose.NewPhrase(first).Is(notProducts) {
			continue
		}
		span, start := words[i], i
		for i+1 < len(words) && continues(doc, words[i], words[i+1]) {
			i++
			span.End = words[i].End
		}
		before := prose.NewPhrase(doc.Text[max(sentence.Start, span.Start-reach):span.Start])
		if before.EndsWith("the") {
			before = before.DropLast()
		}
		after := prose.NewPhrase(doc.Text[span.End:min(sentence.End, span.End+reach)])
		if i-start < maxWords && span.Len() > 2 && (before.EndsWith(beforeProduct) || start > 0 && after.StartsWith(afterProduct)) {
			found = append(found, span)
		}
	}
	return found
}

func continues(doc *intel.Document, word, next intel.Span) bool {
	gap, text := doc.Text[word.End:next.Start], doc.Slice(next)
	return (gap == " " || gap == "-" || gap == "\n") && text[0] >= 'A' && text[0] <= 'Z' && text != "CVE"
}
