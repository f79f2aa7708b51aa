package nmap

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

type script struct {
	ID     string `xml:"id,attr"`
	Output string `xml:"output,attr"`
	Tables []node `xml:"table"`
}

// A node is a table or an element of a script's structured output.
type node struct {
	Key      string `xml:"key,attr"`
	Text     string `xml:",chardata"`
	Children []node `xml:",any"`
}

func (n node) child(key string) node {
	for _, c := range n.Children {
		if c.Key == key {
			return c
		}
	}
	return node{}
}

// text returns an element's, or that of all a table's elements.
func (n node) text() string {
	parts := []string{n.Text}
	for _, c := range n.Children {
		parts = append(parts, c.Text)
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func (s *script) addTo(a *estate.Asset, software exposure.Software, l *listing.Listing) {
	if s.ID == "vulners" || s.ID == "vulscan" {
		for _, check := range s.lookedUp() {
			l.Report(a, estate.Finding{
				Check: check, Scanner: "nmap", Software: software,
				Status: exposure.Unknown, Why: "nmap goes by the version in a banner, which does not show a distribution's fixes.",
			})
		}
		return
	}
	// Scripts that test for one flaw report it through nmap's vulns library.
	for _, t := range s.Tables {
		f := estate.Finding{Scanner: "nmap", Software: software}
		switch state := t.child("state").text(); {
		case strings.HasPrefix(state, "VULNERABLE"):
			f.Status, f.Why = exposure.Affected, "nmap's script "+s.ID+" found it."
		case state == "LIKELY VULNERABLE" || strings.HasPrefix(state, "UNKNOWN"):
			f.Status, f.Why = exposure.Unknown, "nmap's script "+s.ID+" could not confirm it."
		default:
			continue
		}
		f.Check = &estate.Check{
			ID: "nmap-" + s.ID, CVEs: listing.CVEs(t.Key + " " + t.child("ids").text()),
			Title: t.child("title").text(), Description: t.child("description").text(),
		}
		l.Report(a, f)
	}
}

// lookedUp returns the CVEs in lines of an id and a score. An exploit's id may hold a CVE's, whose own line has the better score.
func (s *script) lookedUp() []*estate.Check {
	var checks []*estate.Check
	byID := map[string]*estate.Check{}
	note := func(id, score string) {
		for _, cve := range listing.CVEs(id) {
			if byID[cve] == nil {
				byID[cve] = &estate.Check{ID: cve}
				checks = append(checks, byID[cve])
			}
			if c := byID[cve]; id == cve || c.Score == 0 {
				c.Score = cmp.Or(listing.Score(score), c.Score)
			}
		}
	}
	for line := range strings.Lines(s.Output) {
		words := append(strings.Fields(line), "", "")
		note(words[0], words[1])
	}
	for _, product := range s.Tables {
		for _, t := range product.Children {
			note(t.child("id").text(), t.child("cvss").text())
		}
	}
	return checks
}
