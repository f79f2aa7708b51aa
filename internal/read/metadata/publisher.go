package metadata

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
)

const (
	// unitWords follow a publisher's name in the names of its teams, sites and companies.
	unitWords = "official blog blogs news lab labs research researchers team teams group threat threats intelligence security " +
		"response global analysis and center centre unit online report advisory white paper " + companyWords
	companyWords = "inc llc ltd limited corp corporation co gmbh ag sa plc bv oy ab"
	maxNameBytes = 60
)

// publisher goes by the title and address already in m.
func (r *report) publisher(m intel.Metadata) string {
	stated := oneLine(r.draft.Stated.Publisher)
	if name := r.knownAs(stated); name != "" {
		return name
	}
	if host := hostOf(m); host != "" {
		if name, ok := r.publishers.PublisherOfHost(host); ok {
			return name
		}
	}
	if stated != "" && len(stated) <= maxNameBytes && !strings.Contains(stated, "://") {
		return stated
	}
	if name := r.publisherInOpening(m.Title); name != "" {
		return name
	}
	margins := r.draft.Margins[:min(len(r.draft.Margins), maxMargins)]
	holder := r.copyrightHolder(margins)
	if name := r.knownAs(holder); name != "" {
		return name
	}
	for _, margin := range margins {
		if name := r.knownIn(margin); name != "" {
			return name
		}
	}
	// A recorded author is usually a person or an account, so only a known name counts.
	return cmp.Or(holder, r.knownIn(oneLine(r.draft.Properties.Publisher)))
}

func (r *report) publisherInOpening(title string) string {
	for _, l := range r.opening {
		if l.body || isSectionName(l.text) {
			break
		}
		label, value := cutLabel(l.text)
		if rest, ok := strings.CutPrefix(l.text, "Published by "); ok {
			label, value = "publisher", rest
		}
		switch label {
		case "publisher", "published by", "issued by":
			if name, _, _ := strings.Cut(value, " on "); name != "" && len(name) <= maxNameBytes {
				return cmp.Or(r.knownIn(name), oneLine(name))
			}
		case "", "by", "author", "authors", "source", "from", "prepared by":
			if strings.Contains(title, l.text) {
				continue
			}
			if name := r.knownIn(value); name != "" {
				return name
			}
		}
	}
	return ""
}

// knownIn returns the known publisher that is one part of a byline or running header, such as "By Ann Lee, Acme Labs".
func (r *report) knownIn(text string) string {
	if len(text) > maxLineBytes/2 {
		return ""
	}
	for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(",|·•()/–—\t\n", c) }) {
		part = strings.TrimSpace(part)
		if i := strings.Index(strings.ToLower(" "+part), " by "); i >= 0 && i+3 <= len(part) {
			part = part[i+3:]
		}
		if name := r.knownAs(part); name != "" {
			return name
		}
		if host, ok := strings.CutPrefix(part, "www."); ok {
			if name, ok := r.publishers.PublisherOfHost(host); ok {
				return name
			}
		}
	}
	return ""
}

// knownAs returns the known publisher that text names, allowing for words such as "Threat Research Team" after it.
func (r *report) knownAs(text string) string {
	for text != "" && len(text) <= maxNameBytes {
		if name, ok := r.publishers.PublisherNamed(text); ok {
			return name
		}
		i := strings.LastIndexByte(text, ' ')
		if i < 0 || !allAmong(words(text[i:]), unitWords) {
			break
		}
		text = text[:i]
	}
	return ""
}

// copyrightHolder reads the margins, the opening and the last lines. Notices in between belong to quoted programs.
func (r *report) copyrightHolder(margins []string) string {
	for _, margin := range margins {
		if name := holderIn(margin); name != "" {
			return name
		}
	}
	for _, l := range r.opening {
		if name := holderIn(l.text); name != "" && l.block.Kind != intel.Code {
			return name
		}
	}
	const lastBlocks = 4
	for _, block := range r.doc.Blocks[max(0, len(r.doc.Blocks)-lastBlocks):] {
		if block.Kind != intel.Paragraph && block.Kind != intel.Heading {
			continue
		}
		for text := range strings.Lines(r.doc.Slice(block.Span)) {
			if name := holderIn(text); name != "" {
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
		parts := words(word)
		if len(name) == 0 && allAmong(parts, "copyright c by") {
			dated = dated || strings.ContainsFunc(word, unicode.IsDigit)
			continue
		}
		if word != "&" && (allAmong(parts, "all "+companyWords) && (len(word) != 2 && len(word) != 3 || !isDigits(word)) || startsLower(word)) {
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
