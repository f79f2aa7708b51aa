package metadata

import (
	"cmp"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// genericWords make up the banners on a cover, which name the kind of report and not this one.
	genericWords = "a an joint cyber cybersecurity security threat threats intelligence research technical special white " +
		"paper whitepaper report reports advisory alert bulletin analysis malware blog news brief response flash tactical " +
		"untitled document title home index page draft final confidential public version presentation powerpoint slide " +
		"microsoft word new press release of and"
	sectionWords = "executive summary introduction overview abstract background contents table of key findings takeaways " +
		"points indicators compromise ioc iocs references conclusion appendix details domains hashes urls ips"
	// joiningWords cannot end a title, so it goes on in the next line.
	joiningWords  = "a an the and or of in on to for with from by at as against via into using its their"
	maxTitleLines = 4
)

func (r *report) title(addressLine int) string {
	if title := cmp.Or(r.recordedTitle(r.draft.Stated.Title), r.labelledTitle(), r.titleAbove(addressLine)); title != "" {
		return title
	}
	found, recorded := r.firstTitle(), r.recordedTitle(r.draft.Properties.Title)
	if !strings.Contains(recorded, " ") && utf8.RuneCountInString(recorded) == len(recorded) {
		return found
	}
	// A recorded title that the opening repeats shows where the title begins and ends.
	if found == "" || r.opensWith(recorded) && !strings.Contains(found, recorded) {
		return recorded
	}
	return found
}

func (r *report) opensWith(title string) bool {
	opening := words(r.doc.Text[:min(len(r.doc.Text), 2*maxLineBytes)])
	return strings.Contains(strings.Join(opening, " "), strings.Join(words(title), " "))
}

// recordedTitle drops the file names and placeholders that programs record, and a publisher's name at the end.
func (r *report) recordedTitle(title string) string {
	title = oneLine(title)
	if title == "" || len(title) > maxLineBytes || allAmong(words(title), genericWords) || strings.HasPrefix(title, "Microsoft Word - ") ||
		strings.Contains(title, "://") || prose.Among(strings.ToLower(path.Ext(title)), ".doc .docx .pdf .indd .pptx .odt .htm .html .txt") {
		return ""
	}
	for _, separator := range []string{" | ", " - ", " – ", " — "} {
		if i := strings.LastIndex(title, separator); i > 0 && r.knownAs(title[i+len(separator):]) != "" {
			return title[:i]
		}
	}
	return title
}

func (r *report) labelledTitle() string {
	for _, l := range r.opening {
		if l.body {
			break
		}
		if label, value := cutLabel(l.text); label == "title" || label == "report title" {
			return oneLine(strings.Trim(value, `"`))
		}
	}
	return ""
}

// titleAbove returns the lines over a report's own address, which is how reader views print an article.
func (r *report) titleAbove(addressLine int) string {
	start := addressLine
	for start > 0 && addressLine-start < maxTitleLines && !r.isFurniture(r.opening[start-1]) &&
		!strings.Contains(r.opening[start-1].text, " | ") {
		start--
	}
	if start == addressLine {
		return ""
	}
	return joinLines(r.opening[start:addressLine])
}

// firstTitle returns the top heading before the running text, or else the first line there that could be a title.
func (r *report) firstTitle() string {
	first := -1
	for i, l := range r.opening {
		if l.body || isSectionName(l.text) {
			break
		}
		if r.isFurniture(l) {
			continue
		}
		if l.block.Level == 1 {
			if title := oneLine(r.doc.Slice(l.block.Span)); len(title) <= maxLineBytes {
				return title
			}
		}
		if first < 0 {
			first = i
		}
	}
	if first < 0 {
		return ""
	}
	lines := r.opening[first:]
	n := 1
	for n < len(lines) && r.continuesTitle(lines[n-1], lines[n]) {
		if n++; n > maxTitleLines || lines[n-1].prose {
			return "" // it was the start of a wrapped sentence
		}
	}
	if title := joinLines(lines[:n]); lines[0].block.Level > 0 || looksLikeTitle(title) && !r.isLede(title, lines[n:]) {
		return title
	}
	return ""
}

// isLede accepts the long sentence with which an article starts if its title was not copied. A title has a byline or date next.
func (r *report) isLede(text string, next []line) bool {
	return (lowerWords(text) > 8 || strings.HasSuffix(text, "!")) && (len(next) == 0 || !r.isFurniture(next[0]) && !isSectionName(next[0].text))
}

func (r *report) continuesTitle(l, next line) bool {
	if l.block.Level > 0 {
		return l.block == next.block
	}
	if isSectionName(next.text) || r.isFurniture(next) {
		return false
	}
	last := strings.ToLower(l.text[strings.LastIndexByte(l.text, ' ')+1:])
	if prose.Among(last, joiningWords) || strings.ContainsAny(last[len(last)-1:], ",-&") {
		return true
	}
	if startsLower(next.text) {
		return strings.Contains(next.text, " ") || !strings.ContainsAny(next.text, "./0123456789")
	}
	if len(l.text) > 35 && next.block == l.block && next.block.Len() < maxLineBytes/2 && !next.prose && lowerWords(next.text) < 3 {
		return true
	}
	return !next.prose && (strings.HasSuffix(last, ":") || isUpper(l.text) && isUpper(next.text) && len(l.text) < 30)
}

// isFurniture accepts the lines that stand around a title: markings, dates, bylines, banners and numbers.
func (r *report) isFurniture(l line) bool {
	if l.prose {
		return false
	}
	if l.block.Cells != nil || l.block.Kind == intel.ListItem || isMarkingLine(l.text) || isCopyright(l.text) {
		return true
	}
	all := words(l.text)
	if allAmong(all, genericWords) || prose.Among(all[0], "by author authors written prepared download") || strings.HasPrefix(l.text, "Co-") {
		return true
	}
	label, _ := cutLabel(l.text)
	if anyAmong(words(label), "date id published updated version classification publisher source url from to category tags") {
		return true
	}
	if _, rest, ok := findDate(l.text); ok && len(words(rest.before+" "+rest.after)) < 3 || isPrintStamp(l.text) {
		return true
	}
	if !strings.Contains(l.text, " ") && strings.ContainsAny(l.text, "./\\@") {
		return true
	}
	// A series may bear its publisher's name, as in "Acme Threat Advisory #12".
	name := strings.TrimRight(l.text, "#0123456789- ")
	return r.knownAs(name) != "" || r.knownAs(strings.TrimPrefix(name, "The ")) != ""
}

func isSectionName(text string) bool {
	if len(text) > len("1. Indicators of Compromise (IOCs):") {
		return false
	}
	all := words(text)
	return anyAmong(all, sectionWords) && allAmong(all, sectionWords)
}

// looksLikeTitle refuses sentences, data and the lead-in to a list.
func looksLikeTitle(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if len(text) > 200 || strings.ContainsAny(text, "={}<>\\;�") || strings.ContainsAny(text[len(text)-1:], ":,.") ||
		strings.Contains(text, "://") || startsLower(text) && !strings.ContainsFunc(text[:min(len(text), 4)], unicode.IsUpper) {
		return false
	}
	if first > unicode.MaxLatin1 && unicode.IsLetter(first) {
		return utf8.RuneCountInString(text) > 4
	}
	letters := 0
	for _, word := range words(text) {
		if len(word) > 30 {
			return false
		}
		if len(word) > 1 && !isDigits(word) {
			letters++
		}
	}
	return letters >= 2 && strings.Contains(text, " ")
}

func isUpper(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }

func joinLines(lines []line) string {
	var title strings.Builder
	for _, l := range lines {
		title.WriteString(l.text)
		if !strings.HasSuffix(l.text, "-") || strings.HasSuffix(l.text, " -") {
			title.WriteByte(' ')
		}
	}
	return oneLine(title.String())
}
