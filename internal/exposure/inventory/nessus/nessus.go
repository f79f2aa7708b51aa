// Package nessus reads Nessus's exports: .nessus files and CSV.
package nessus

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

// An item is one plugin's result on one port.
type item struct {
	Plugin      string   `xml:"pluginID,attr"`
	Name        string   `xml:"pluginName,attr"`
	Port        string   `xml:"port,attr"`
	Severity    string   `xml:"severity,attr"`
	Compliance  string   `xml:"compliance-result"`
	Type        string   `xml:"plugin_type"`
	Risk        string   `xml:"risk_factor"`
	Synopsis    string   `xml:"synopsis"`
	Description string   `xml:"description"`
	Output      string   `xml:"plugin_output"`
	CVEs        []string `xml:"cve"`
	CWEs        []string `xml:"cwe"`
	CPE         string   `xml:"cpe"`
	Vector3     string   `xml:"cvss3_vector"`
	Vector4     string   `xml:"cvss4_vector"`
	Vector2     string   `xml:"cvss_vector"`
	Score3      string   `xml:"cvss3_base_score"`
	Score4      string   `xml:"cvss4_base_score"`
	Score2      string   `xml:"cvss_base_score"`
	Potential   string   `xml:"potential_vulnerability"`
}

// The plugins whose output says what a host runs.
const (
	systemPlugin = "11936"
	cpePlugin    = "45590"
)

func (i *item) addTo(a *estate.Asset, l *listing.Listing) {
	switch i.Plugin {
	case cpePlugin:
		for line := range strings.Lines(i.Output) {
			addCPE(a, line, l)
		}
	case systemPlugin:
		_, rest, _ := strings.Cut(i.Output, "Remote operating system :")
		systems, rest, _ := strings.Cut(rest, "Confidence level :")
		confidence, _, _ := strings.Cut(rest, "\n")
		addSystems(a, systems, confidence, l)
	}
	score := cmp.Or(listing.Score(i.Score3), listing.Score(i.Score4), listing.Score(i.Score2), i.rated())
	if len(i.CVEs) == 0 && max(score, i.rated()) < listing.Serious {
		return
	}
	f := estate.Finding{Scanner: "Nessus", Check: &estate.Check{
		ID: "nessus-" + i.Plugin, CVEs: i.CVEs, Title: i.Name, Description: i.Synopsis + " " + i.Description,
		Score: score, Vectors: []string{i.Vector3, i.Vector4, strings.TrimPrefix(i.Vector2, "CVSS2#")},
	}}
	for _, number := range i.CWEs {
		f.CWE = append(f.CWE, "CWE-"+strings.TrimSpace(number))
	}
	f.Status, f.Why = i.status()
	f.Software.Guessed = f.Status == exposure.Unknown
	// A check with credentials reports the port through which it logged in, not where the flaw listens.
	if !i.isLocal() {
		f.Software.Port = listing.Port(i.Port)
	}
	f.Software.Version, f.FixedIn = listing.Versions(i.Output)
	if cpes := strings.Fields(i.CPE); len(cpes) > 0 && strings.HasPrefix(cpes[0], "cpe:") {
		f.Software.CPE = cpes[0]
	}
	l.Report(a, f)
}

// rated goes by the severity too, which a user can raise. In an audit, that only says whether a check passed.
func (i *item) rated() float64 {
	level, _ := strconv.Atoi(i.Severity) // CSV has none.
	if words := []string{"", "low", "medium", "high", "critical"}; level > 0 && level < len(words) && i.Compliance == "" {
		return max(listing.Rated(words[level]), listing.Rated(i.Risk))
	}
	return listing.Rated(i.Risk)
}

// isLocal reports whether the plugin looked at the host from inside. CSV does not say, but then the output names what is installed.
func (i *item) isLocal() bool {
	return strings.TrimSpace(i.Type) == "local" || i.Type == "" && slices.ContainsFunc(
		[]string{"Remote package installed", "Installed package", "has not been patched", "  Path  "},
		func(cue string) bool { return strings.Contains(i.Output, cue) })
}

func (i *item) status() (exposure.Status, string) {
	says := func(cues ...string) bool {
		text := strings.ToLower(strings.Join(strings.Fields(i.Description), " "))
		return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
	}
	switch {
	case strings.TrimSpace(i.Potential) == "true":
		return exposure.Unknown, "Nessus reports it as a potential finding, which it could not confirm."
	// Local checks say "self-reported" too, of a version that they read from the package database.
	case i.isLocal():
		return exposure.Affected, "Nessus found it in what is installed."
	case says("self-reported", "self reported", "its banner", "according to its version", "has not tested for", "did not actually test") ||
		strings.Contains(i.Output, "Version source"):
		return exposure.Unknown, "Nessus goes by the version that the service reports, which does not show a distribution's fixes."
	}
	return exposure.Affected, "Nessus found it."
}

// addSystems leaves out a mere guess, which could clear a host of the CVEs of its real system.
func addSystems(a *estate.Asset, systems, confidence string, l *listing.Listing) {
	const sure = 90
	if percent, err := strconv.Atoi(strings.TrimSpace(confidence)); err != nil || percent >= sure {
		l.Add(&a.Platforms, strings.Split(systems, "\n")...)
	}
}

// addCPE reads a line such as "cpe:/a:heron:gateway:4.1 -> Heron Gateway".
func addCPE(a *estate.Asset, line string, l *listing.Listing) {
	if cpe, _, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(cpe, "cpe:") && !listing.IsSystem(cpe) {
		l.Install(a, exposure.Software{CPE: cpe, Guessed: true})
	}
}
