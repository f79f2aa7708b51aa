package metadata

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// unitWords follow a publisher's name in the names of its teams, sites and companies.
	unitWords = "official blog blogs news lab labs research researchers team teams group threat threats intelligence security " +
		"response global analysis and center centre unit online report advisory brief bulletin white paper " + companyWords
	companyWords = "inc llc ltd limited corp corporation co gmbh ag sa as asa plc pty bv b v oy ab incorporated"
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
		return strings.TrimSuffix(stated, " Blog")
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
	unknown := ""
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
			if label != "" || strings.HasPrefix(value, "By ") || !Dateline(value).IsZero() {
				unknown = cmp.Or(unknown, organisationIn(value))
			}
		}
	}
	return unknown
}

// parts divides a byline or running header, such as "By Ann Lee, Acme Labs | 7 April 2023", into names.
func parts(text string) []string {
	if len(text) > maxLineBytes/2 || lowerWords(text) > 3 {
		return nil
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "By "), " by ", "|")
	names := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",|·•()/–—\t\n", c) })
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// organisationIn returns the part of a byline that ends as an organisation's name does, and not a person's.
func organisationIn(byline string) string {
	for _, part := range parts(byline) {
		all := words(part)
		if len(all) > 1 && len(part) <= maxNameBytes && lowerWords(part) == 0 && !allAmong(all, unitWords+" "+genericWords) &&
			prose.Among(all[len(all)-1], "labs lab cert csirt research security intelligence inc ltd llc gmbh") {
			return oneLine(part)
		}
	}
	return ""
}

// knownIn returns the known publisher that is one of the parts of a text.
func (r *report) knownIn(text string) string {
	for _, part := range parts(text) {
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
