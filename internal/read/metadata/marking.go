package metadata

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// sharingWords appear in the definition of every level.
const sharingWords = "disclosure disclose disclosed recipients recipient share shared sharing distribute distributed distribution " +
	"restricted restriction restrictions limited unlimited eyes community participants organization organisation " +
	"organizations public publicly peers named anyone"

// A use is what a mention of a level does.
type use int

const (
	// explains covers definitions, and what is said of other documents.
	explains use = iota
	unclear
	marks
)

// marking returns the strictest level that marks the document. A mention whose
// sense is unclear counts only in an unmarked document, and only if it restricts.
func (r *report) marking() intel.TLP {
	found := [marks + 1]intel.TLP{marks: r.columnMarking()}
	texts := []string{r.doc.Text, strings.Join(r.draft.Margins, "\n\n"), r.draft.Stated.Title}
	for _, text := range texts {
		mentions := slices.DeleteFunc(findMentions(text), func(m mention) bool { return useOf(text, m) == explains })
		for len(mentions) > 0 {
			n := legendLength(text, mentions)
			if n == 0 {
				u := useOf(text, mentions[0])
				found[u] = found[u].Stricter(mentions[0].level)
			}
			mentions = mentions[max(n, 1):]
		}
	}
	if found[marks] == "" && found[unclear] != intel.TLPClear {
		return found[unclear]
	}
	return found[marks]
}

// columnMarking returns the strictest level in a table's column of markings. A legend's column also has definitions.
func (r *report) columnMarking() intel.TLP {
	var strictest intel.TLP
	column := -1
	for _, block := range r.doc.Blocks {
		if column >= len(block.Cells) {
			column = -1
		}
		if column < 0 {
			column = slices.IndexFunc(block.Cells, func(cell intel.Span) bool {
				return cell.Len() < 20 && prose.Among(strings.Join(words(r.doc.Slice(cell)), "-"), "tlp tlp-level tlp-marking")
			})
		} else if !anyAmong(words(r.doc.Slice(block.Span)), "disclosure recipients") {
			strictest = strictest.Stricter(ParseTLP(r.doc.Slice(block.Cells[column])))
		}
	}
	return strictest
}

// useOf judges a mention by the words around it in its sentence.
func useOf(text string, m mention) use {
	const reach = 120
	before, after := text[max(0, m.Start-reach):m.Start], text[m.End:min(len(text), m.End+reach)]
	for _, boundary := range []string{"\n\n", ". ", ".\n"} {
		if i := strings.LastIndex(before, boundary); i >= 0 {
			before = before[i+len(boundary):]
		}
		after, _, _ = strings.Cut(after, boundary)
	}
	lineBefore := before[strings.LastIndexByte(before, '\n')+1:]
	lineAfter, _, _ := strings.Cut(after, "\n")
	alone := strings.TrimSpace(lineBefore+lineAfter) == ""
	lead, trail := words(before), words(lineAfter)
	if next := strings.TrimSpace(after); startsLower(next) && len(trail) < 2 {
		lineAfter, trail = next, words(next) // the sentence wraps
	}
	near := lead[max(0, len(lead)-4):]
	self := anyAmong(lead, "this these following below herein")
	switch {
	case anyAmong(near, "use uses") && !self,
		len(trail) > 0 && prose.Among(trail[0], "means indicates denotes signifies allows permits restricts limits replaces"),
		len(trail) > 1 && prose.Among(trail[0], "information is should may") && prose.Among(trail[1], "may can should must will is used be for") && !self,
		anyAmong(lead, "if unless example") && !self:
		return explains
	case anyAmong(lead, "previously earlier originally formerly previous prior") && len(lead) > 1,
		anyAmong(near, "from") && anyAmong(lead, "downgraded changed lowered reclassified"):
		return explains
	case strings.Contains(lineBefore, "=") || strings.Contains(lineBefore, "metadata:"):
		return unclear // it marks a detection rule
	case alone,
		anyAmong(near, "marked classified labelled labeled designated is are remains") && !anyAmong(lead, "was were"),
		self && anyAmong(near, "as under at"),
		!endsInWord(lineBefore) && !startsLower(strings.TrimSpace(lineAfter)),
		len(words(lineBefore))+len(trail) < 10 && !startsLower(strings.TrimSpace(lineAfter)) && !endsInLowerWord(lineBefore):
		return marks
	}
	return unclear
}

func endsInWord(text string) bool {
	text = strings.TrimSpace(text)
	return strings.TrimRightFunc(text, isDateLetter) != text
}

func endsInLowerWord(text string) bool {
	text = strings.TrimSpace(text)
	return startsLower(text[strings.LastIndexByte(text, ' ')+1:])
}

// legendLength returns how many of the first mentions form a legend: three or
// more levels in order, each defined or merely listed. It returns 0 if they do not.
func legendLength(text string, mentions []mention) int {
	const maxEntryBytes = 900
	n, rising := 0, false
	for i, m := range mentions {
		end := min(len(text), m.End+maxEntryBytes)
		if i+1 < len(mentions) {
			end = max(m.End, min(end, mentions[i+1].Start))
		}
		listed := end-m.End < len(", and also ") && !strings.Contains(text[m.End:end], "\n")
		if i > 0 {
			previous := mentions[i-1]
			stricter := previous.level.Stricter(m.level) == m.level
			if m.level == previous.level || i > 1 && stricter != rising || m.Start-previous.End > maxEntryBytes {
				break
			}
			rising = stricter
			listed = listed || previous.End <= m.Start && m.Start-previous.End < len(", and also ") && !strings.Contains(text[previous.End:m.Start], "\n")
		}
		if !listed && !anyAmong(words(text[m.End:min(end, m.End+maxLineBytes/2)]), sharingWords) {
			break
		}
		n++
	}
	if n < 3 {
		return 0
	}
	return n
}
