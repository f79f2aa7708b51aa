package metadata

import (
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
)

// copyrightHolder reads the margins, the opening and the last lines. Notices in between belong to quoted programs.
func (r *report) copyrightHolder(margins []string) string {
	for _, margin := range margins {
		if name := holderIn(margin); name != "" {
			return name
		}
	}
	for _, l := range r.opening {
		if name := holderIn(l.text); name != "" && !l.body {
			return name
		}
	}
	const lastBlocks = 4
	for _, block := range r.doc.Blocks[max(0, len(r.doc.Blocks)-lastBlocks):] {
		if block.Kind != intel.Paragraph && block.Kind != intel.Heading {
			continue
		}
		for text := range strings.Lines(r.doc.Slice(block.Span)) {
			if name := holderIn(text); name != "" && !strings.Contains(text, `"`) {
				return name
			}
		}
	}
	return ""
}

func isCopyright(text string) bool { return copyrightAt(text) >= 0 }

// copyrightAt returns where a notice starts: at the start of the text or of one of its parts, but not in a sentence.
func copyrightAt(text string) int {
	for _, sign := range []string{"Copyright ", "COPYRIGHT ", "©", "(c) 20", "(C) 20"} {
		if i := strings.Index(text, sign); i >= 0 {
			before := strings.TrimSpace(text[:i])
			if before == "" || sign == "©" && len(before) < maxNameBytes && !strings.Contains(before, "Copyright") ||
				strings.ContainsAny(before[len(before)-1:], "|.0123456789") {
				return i
			}
		}
	}
	return -1
}

// holderIn returns the name in a notice such as "Copyright © 2019-2023 Acme Labs, Inc. All rights reserved."
func holderIn(text string) string {
	start := copyrightAt(text)
	if start < 0 {
		return ""
	}
	var name []string
	dated := strings.Contains(text, "©")
	for word := range strings.FieldsSeq(text[start:min(len(text), start+maxLineBytes)]) {
		pieces := words(word)
		if len(name) == 0 && allAmong(pieces, "copyright c by") {
			dated = dated || strings.ContainsFunc(word, unicode.IsDigit)
			continue
		}
		if word != "&" && (allAmong(pieces, "all "+companyWords) || startsLower(word) || word[0] == '(') {
			break
		}
		name = append(name, strings.Trim(word, "©®™.,;"))
		if strings.ContainsAny(word[len(word)-1:], ".,;") {
			break
		}
	}
	if holder := oneLine(strings.Join(name, " ")); dated && len(name) <= 5 && len(holder) <= maxNameBytes {
		return holder
	}
	return ""
}
