// Package grype reads the JSON of grype -o json.
package grype

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

type report struct {
	Matches, IgnoredMatches []match
	// Target is a path, or an image with its details.
	Source struct{ Target any }
	Distro struct{ Name, Version string }
}

type match struct {
	Vulnerability          vulnerability
	RelatedVulnerabilities []vulnerability
	// MatchDetails is a list, or in early releases one object.
	MatchDetails any
	Artifact     struct {
		Name, Version, Type, PURL string
		Upstreams                 []struct{ Name, Version string }
	}
	AppliedIgnoreRules []struct {
		Status string `json:"vex-status"`
	}
}

type vulnerability struct {
	ID, Description, Severity, FixedInVersion string
	CVSS                                      []rating
	CVSSV3, CVSSV2                            rating
	Fix                                       struct {
		Versions []string
		State    string
	}
}

type rating struct {
	Vector    string
	BaseScore float64
	Metrics   struct{ BaseScore float64 }
}

// Read lists a report's subject.
func Read(data []byte, l *listing.Listing) error {
	var r report
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	name, isPath := r.Source.Target.(string)
	if !isPath {
		name, _ = field(r.Source.Target, "userInput").(string)
	}
	a, distribution := l.Subject(name), r.Distro.Name+" "+r.Distro.Version
	l.Add(&a.Platforms, distribution)
	for _, m := range slices.Concat(r.Matches, r.IgnoredMatches) {
		s := exposure.Software{Name: m.Artifact.Name, Version: m.Artifact.Version, PURL: m.Artifact.PURL, Ecosystem: m.Artifact.Type, Scanned: true}
		switch s.Ecosystem {
		case "deb", "rpm", "apk":
			s.Ecosystem = distribution
		case "python":
			s.Ecosystem = "pypi"
		case "dotnet":
			s.Ecosystem = "nuget"
		case "dart-pub":
			s.Ecosystem = "pub"
		}
		if sources := m.Artifact.Upstreams; len(sources) > 0 {
			s.Source = strings.TrimSuffix(sources[0].Name+"@"+sources[0].Version, "@")
		}
		if l.Install(a, s); m.Vulnerability.ID != "" {
			l.Report(a, m.finding(s))
		}
	}
	return nil
}

// field returns a value in a JSON object, or nil.
func field(object any, key string) any {
	fields, _ := object.(map[string]any)
	return fields[key]
}

func (m *match) finding(s exposure.Software) estate.Finding {
	own := m.Vulnerability
	c := &estate.Check{ID: own.ID}
	for _, v := range append([]vulnerability{own}, m.RelatedVulnerabilities...) {
		c.CVEs, c.Description = append(c.CVEs, v.ID), cmp.Or(c.Description, v.Description)
		for _, r := range append(v.CVSS, v.CVSSV3, v.CVSSV2) {
			c.Vectors, c.Score = append(c.Vectors, r.Vector), cmp.Or(c.Score, r.Metrics.BaseScore, r.BaseScore)
		}
	}
	c.Score = cmp.Or(c.Score, listing.Rated(own.Severity))
	f := estate.Finding{
		Check: c, Scanner: "Grype", Software: s, FixedIn: cmp.Or(strings.Join(own.Fix.Versions, ", "), own.FixedInVersion),
		Status: exposure.Affected, Why: "Grype found it in the installed version.",
	}
	if own.Fix.State == "wont-fix" {
		f.Why = "Grype found it, and the vendor will not fix it."
	}
	if m.isByCPE() {
		f.Status, f.Why = exposure.Unknown, "Grype matched it by a CPE that it guessed from the package's name."
	}
	for _, rule := range m.AppliedIgnoreRules {
		if rule.Status == "not_affected" || rule.Status == "fixed" {
			f.Status, f.Why = exposure.NotAffected, "A VEX statement that Grype applied clears it."
		}
	}
	return f
}

// isByCPE reports whether no advisory for the package itself bears the match out.
func (m *match) isByCPE() bool {
	details, isList := m.MatchDetails.([]any)
	if !isList {
		details = []any{m.MatchDetails}
	}
	return len(details) > 0 && !slices.ContainsFunc(details, func(d any) bool {
		return field(d, "type") != "cpe-match" && field(field(d, "searchKey"), "cpe") == nil && field(field(d, "searchedBy"), "cpes") == nil
	})
}
