package metadata

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// ownAddress returns the address that a report gives as its own, and the line
// of the opening that holds it, or -1.
func (r *report) ownAddress() (string, int) {
	const lastLine = 12
	for i, l := range r.opening[:min(len(r.opening), lastLine)] {
		if l.prose || isSectionName(l.text) {
			break
		}
		label, value := cutLabel(l.text)
		if label != "" && !prose.Among(label, "url source link permalink original reference") {
			continue
		}
		if i+1 < len(r.opening) && strings.HasSuffix(value, "-") && !strings.Contains(r.opening[i+1].text, " ") {
			value += r.opening[i+1].text
		}
		u := parseAddress(value)
		if u == nil || i == 0 && label == "" {
			continue
		}
		// Addresses in a run are a list of indicators or references.
		if i+1 < len(r.opening) && !strings.HasSuffix(l.text, "-") && parseAddress(r.opening[i+1].text) != nil {
			break
		}
		if r.isOwn(u, label != "" && r.labelledTitle() != "") {
			return u.String(), i
		}
	}
	// A browser prints the page's address at the foot of each sheet.
	for _, margin := range r.draft.Margins[:min(len(r.draft.Margins), maxMargins)] {
		first, _, _ := strings.Cut(strings.TrimSpace(margin), " ")
		if u := parseAddress(first); u != nil && len(u.Path) > len("/contact-us/") && r.isOwn(u, false) {
			return u.String(), -1
		}
	}
	return "", -1
}

// maxMargins bounds the search for what every page repeats.
const maxMargins = 200

// isOwn asks for a sign that an address is an article's, as an attacker's must never pass for it.
func (r *report) isOwn(u *url.URL, labelled bool) bool {
	host := u.Hostname()
	if _, known := r.publishers.PublisherOfHost(host); known {
		return true
	}
	path := words(u.Path)
	if len(path) == 0 || prose.Among(path[len(path)-1], "exe dll bin ps1 sh js hta zip rar msi apk dat") ||
		strings.Contains(r.doc.Text, host[:strings.LastIndexByte(host, '.')]+"[.]") {
		return false
	}
	if labelled {
		return true
	}
	above, _, _ := strings.Cut(r.doc.Text[:min(len(r.doc.Text), maxLineBytes)], host)
	shared := 0
	for _, word := range words(above) {
		if len(word) > 2 && slices.Contains(path, word) {
			shared++
		}
	}
	const sections = "blog blogs research labs news advisory advisories reports posts articles insights intelligence"
	return shared >= 3 || anyAmong(append(path, words(host)[0]), sections) && (shared > 0 || !strings.Contains(r.doc.Text, u.Scheme+"://"+host))
}

// parseAddress accepts an address with a path, with or without its scheme. It takes none that is defanged or cut short.
func parseAddress(text string) *url.URL {
	text = strings.Trim(text, "<>")
	if len(text) > maxLineBytes || !strings.Contains(text, "/") || strings.ContainsAny(text, " \t[](){}\\…") || strings.HasSuffix(text, "...") {
		return nil
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.User != nil || len(u.Path) < 2 {
		return nil
	}
	dot := strings.LastIndexByte(u.Host, '.')
	if suffix := u.Host[dot+1:]; dot < 1 || len(suffix) < 2 || strings.Trim(suffix, "abcdefghijklmnopqrstuvwxyz") != "" {
		return nil
	}
	return u
}

// webAddress returns a stated address if it is a whole http or https one, less any credentials.
func webAddress(stated string) string {
	u, err := url.Parse(strings.TrimSpace(stated))
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" {
		return ""
	}
	u.User = nil
	return strings.ReplaceAll(oneLine(u.String()), " ", "%20")
}

func hostOf(m intel.Metadata) string {
	u, err := url.Parse(m.URL)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}
