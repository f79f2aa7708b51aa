// Package listing collects what an inventory's reader finds, and keeps one copy of whatever its assets have in common.
package listing

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// Serious is the CVSS score from which a scanner's check counts although it has no CVE.
const Serious = 7.0

// A Listing is the assets of one file.
type Listing struct {
	assets   []*estate.Asset
	named    map[string]*estate.Asset
	texts    map[string]string
	checks   map[[4]string]*estate.Check
	findings map[estate.Finding]*estate.Finding
	// HasSubject says that the file describes one image or application.
	HasSubject bool
	// Notes say what the file itself shows to be missing from it, or what is left out.
	Notes []string
}

// New returns an empty listing.
func New() *Listing {
	return &Listing{
		named: map[string]*estate.Asset{}, texts: map[string]string{},
		checks: map[[4]string]*estate.Check{}, findings: map[estate.Finding]*estate.Finding{},
	}
}

// Asset returns the asset of a name, in any letter case and with or without a last dot, and adds to its addresses.
func (l *Listing) Asset(name string, addresses ...string) *estate.Asset {
	name = strings.TrimSpace(name)
	key := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
	a := l.named[key]
	if a == nil {
		a = &estate.Asset{Name: strings.Clone(name)}
		l.named[strings.Clone(key)], l.assets = a, append(l.assets, a)
	}
	for _, address := range addresses {
		if !strings.EqualFold(strings.TrimSpace(address), name) {
			l.Add(&a.Addresses, address)
		}
	}
	return a
}

// Subject returns the one asset of an SBOM or an image's scan. The name may be empty.
func (l *Listing) Subject(name string) *estate.Asset {
	l.HasSubject = true
	return l.Asset(name)
}

// Add puts the names that are not empty on one of an asset's lists.
func (l *Listing) Add(list *[]string, names ...string) {
	for _, name := range names {
		if name = l.text(name); name != "" && !isRecent(*list, name) {
			*list = append(*list, name)
		}
	}
}

// Install adds software to an asset, unless nothing names it.
func (l *Listing) Install(a *estate.Asset, s exposure.Software) {
	if s = l.software(s); s.Name != "" && !isRecent(a.Software, s) {
		a.Software = append(a.Software, s)
	}
}

// isRecent spares the memory of most repeats, in constant time. [Listing.Assets] drops the others.
func isRecent[T comparable](list []T, item T) bool {
	return slices.Contains(list[max(0, len(list)-8):], item)
}

// Report adds a finding to an asset.
func (l *Listing) Report(a *estate.Asset, f estate.Finding) {
	f.Check, f.Software, f.FixedIn = l.check(*f.Check), l.software(f.Software), l.text(fixes(f.FixedIn))
	shared := l.findings[f]
	if shared == nil {
		shared = new(f)
		l.findings[f] = shared
	}
	a.Findings = append(a.Findings, shared)
}

// Assets returns all, in the file's order.
func (l *Listing) Assets() []*estate.Asset {
	for _, a := range l.assets {
		a.Addresses, a.Zones, a.Platforms = estate.Distinct(a.Addresses), estate.Distinct(a.Zones), estate.Distinct(a.Platforms)
		a.Software, a.Findings = slices.Clone(estate.Distinct(a.Software)), estate.Distinct(a.Findings)
	}
	return l.assets
}

// text returns the one copy of a text, which holds on to no row that it was cut from.
func (l *Listing) text(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	shared, ok := l.texts[text]
	if !ok {
		shared = strings.Clone(text)
		l.texts[shared] = shared
	}
	return shared
}

func (l *Listing) software(s exposure.Software) exposure.Software {
	for _, field := range []*string{&s.Vendor, &s.Name, &s.Version, &s.CPE, &s.PURL, &s.Ecosystem, &s.Source} {
		*field = l.text(*field)
	}
	if s.Name == "" || s.Version == "" {
		name, version := identified(s)
		if s.Name == "" {
			s.Name = l.text(name)
		}
		if s.Version == "" {
			s.Version = l.text(version)
		}
	}
	return s
}

func (l *Listing) check(c estate.Check) *estate.Check {
	key := [4]string{c.ID, c.Title, c.Description, strings.Join(slices.Concat(c.CVEs, c.Vectors), " ")}
	shared := l.checks[key]
	if shared == nil {
		c.ID, c.CVEs = vuln.CleanID(c.ID), CVEs(strings.Join(c.CVEs, " "))
		c.Title, c.Description = unwrapped(c.Title), unwrapped(c.Description)
		shared = &c
		l.checks[key] = shared
	}
	return shared
}

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

var cveID = lazy.Regexp(`(?i)CVE-\d{4}-\d{4,19}`)

// CVEs returns the distinct CVE ids in a text.
func CVEs(text string) []string {
	return estate.Distinct(cveID().FindAllString(strings.ToUpper(text), -1))
}
