package trivy

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

const scanner = "Trivy"

type result struct {
	Target, Type      string
	Packages          []pkg
	Vulnerabilities   []vulnerability
	Misconfigurations []struct{ ID, Title, Severity, Status string }
	Secrets           []struct{ RuleID, Title, Severity string }
	// ExperimentalModifiedFindings are those that VEX or an ignore file took out.
	ExperimentalModifiedFindings []struct {
		Status  string
		Finding vulnerability
	}
}

type pkg struct {
	Name, Version, Release, SrcName, SrcVersion, SrcRelease string
	Epoch, SrcEpoch                                         int
	Identifier                                              struct{ PURL string }
}

type vulnerability struct {
	VulnerabilityID, PkgName, InstalledVersion, FixedVersion, Status, Title, Description, Severity string
	PkgIdentifier                                                                                  struct{ PURL string }
	CweIDs                                                                                         []string
	CVSS                                                                                           map[string]struct {
		V2Vector, V3Vector, V40Vector string
		V2Score, V3Score, V40Score    float64
	}
}

func (r *result) addTo(a *estate.Asset, l *listing.Listing) {
	ecosystem := distribution(r.Type)
	// The target of a system's packages is "image (debian 12.4)".
	if _, release, found := strings.Cut(r.Target, " ("+r.Type+" "); found {
		ecosystem += " " + strings.TrimSuffix(release, ")")
		l.Add(&a.Platforms, ecosystem)
	}
	// Without a finding, Trivy may only have been asked for the list.
	scanned := len(r.Vulnerabilities) > 0
	listed := map[[2]string]exposure.Software{}
	for _, p := range r.Packages {
		s := exposure.Software{Name: p.Name, Version: fullVersion(p.Epoch, p.Version, p.Release), PURL: p.Identifier.PURL, Ecosystem: ecosystem, Scanned: scanned}
		if p.SrcName != "" {
			s.Source = p.SrcName + "@" + fullVersion(p.SrcEpoch, p.SrcVersion, p.SrcRelease)
		}
		listed[[2]string{s.Name, s.Version}] = s
		l.Install(a, s)
	}
	report := func(v *vulnerability) {
		s, ok := listed[[2]string{v.PkgName, v.InstalledVersion}]
		if !ok {
			s = exposure.Software{Name: v.PkgName, Version: v.InstalledVersion, PURL: v.PkgIdentifier.PURL, Ecosystem: ecosystem, Scanned: true}
			l.Install(a, s)
		}
		if v.VulnerabilityID != "" {
			l.Report(a, v.finding(s))
		}
	}
	for _, v := range r.Vulnerabilities {
		report(&v)
	}
	for _, m := range r.ExperimentalModifiedFindings {
		// In VEX, "fixed" says that this very version has the fix. To ignore a finding does not clear it.
		if m.Status == "not_affected" || m.Status == "fixed" {
			m.Finding.Status = "not_affected"
		}
		if m.Finding.VulnerabilityID != "" {
			report(&m.Finding)
		}
	}
	for _, m := range r.Misconfigurations {
		if m.Status != "PASS" && m.Status != "EXCEPTION" {
			r.addInside(a, estate.Check{ID: "trivy-" + m.ID, Title: m.Title, Score: listing.Rated(m.Severity), CWE: []string{"CWE-250"}}, l)
		}
	}
	for _, s := range r.Secrets {
		r.addInside(a, estate.Check{ID: "trivy-" + s.RuleID, Title: s.Title, Score: listing.Rated(s.Severity), CWE: []string{"CWE-522"}}, l)
	}
}

// addInside reports a serious misconfiguration or secret, as of use to someone whose code already runs there.
func (r *result) addInside(a *estate.Asset, c estate.Check, l *listing.Listing) {
	if c.Score >= listing.Serious {
		c.Vectors = []string{"CVSS:3.1/AV:L/AC:L/PR:L/UI:N/S:U/C:H/I:L/A:N"}
		l.Report(a, estate.Finding{Check: &c, Scanner: scanner, Status: exposure.Affected, Why: "Trivy found it.", Software: exposure.Software{Name: r.Target}})
	}
}

// distribution completes the names that alone are a company's.
func distribution(family string) string {
	if family == "amazon" || family == "oracle" {
		return family + " linux"
	}
	return family
}

func fullVersion(epoch int, version, release string) string {
	if release != "" {
		version += "-" + release
	}
	if epoch != 0 {
		version = strconv.Itoa(epoch) + ":" + version
	}
	return version
}

func (v *vulnerability) finding(s exposure.Software) estate.Finding {
	c := &estate.Check{ID: v.VulnerabilityID, Title: v.Title, Description: v.Description, CWE: v.CweIDs}
	for _, source := range append([]string{"nvd"}, slices.Sorted(maps.Keys(v.CVSS))...) {
		rating := v.CVSS[source]
		c.Vectors, c.Score = append(c.Vectors, rating.V3Vector, rating.V40Vector, rating.V2Vector), cmp.Or(c.Score, rating.V3Score, rating.V40Score, rating.V2Score)
	}
	c.Score = cmp.Or(c.Score, listing.Rated(v.Severity))
	f := estate.Finding{Check: c, Scanner: scanner, Software: s, FixedIn: v.FixedVersion, Status: exposure.Affected}
	switch v.Status {
	// Here "fixed" says that a later version has the fix.
	case "", "affected", "fixed":
		f.Why = "Trivy found it in the installed version."
	case "will_not_fix":
		f.Why = "Trivy found it, and the vendor will not fix it."
	case "fix_deferred":
		f.Why = "Trivy found it, and the vendor has put off the fix."
	case "not_affected":
		f.Status, f.Why = exposure.NotAffected, "Trivy gives it the status not affected."
	default:
		f.Status, f.Why = exposure.Unknown, "Trivy gives it the status "+strings.ReplaceAll(v.Status, "_", " ")+"."
	}
	return f
}
