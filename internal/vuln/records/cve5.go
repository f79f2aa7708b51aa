package records

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// cve5 is a record of the CVE List.
type cve5 struct {
	CVEMetadata struct {
		CVEID, State               string
		DatePublished, DateUpdated date
	}
	Containers struct {
		// CNA is what the CVE's assigner says, and ADP what others, such as CISA, add.
		CNA cve5Container
		ADP []cve5Container
	}
}

type cve5Container struct {
	Title                                         string
	Descriptions, RejectedReasons, Configurations translations
	Affected                                      []cve5Product
	CPEApplicability                              []configuration
	ProblemTypes                                  []struct {
		Descriptions []struct{ CWEID, Description string }
	}
	Metrics []struct {
		V31 cve5Vector `json:"cvssV3_1"`
		V30 cve5Vector `json:"cvssV3_0"`
		V40 cve5Vector `json:"cvssV4_0"`
		V20 cve5Vector `json:"cvssV2_0"`
	}
}

type cve5Vector struct{ VectorString string }

type cve5Product struct {
	Vendor, Product, PackageName, PackageURL, CollectionURL, DefaultStatus string
	CPEs, Platforms                                                        []string
	Versions                                                               []cve5Version
}

func (c *cve5) record() vuln.Record {
	meta, cna := c.CVEMetadata, c.Containers.CNA
	r := vuln.Record{
		ID: meta.CVEID, Rejected: strings.EqualFold(meta.State, "REJECTED"),
		Published: meta.DatePublished.Time, Modified: meta.DateUpdated.Time,
		Title: strings.TrimSpace(cna.Title), Description: cmp.Or(cna.Descriptions.english(), cna.RejectedReasons.english()),
		Configuration: strings.TrimSpace(cna.Configurations.english()),
	}
	cna.addTo(&r)
	for _, adp := range c.Containers.ADP {
		adp.addTo(&r)
	}
	return r
}

func (c *cve5Container) addTo(r *vuln.Record) {
	for _, m := range c.Metrics {
		r.AddVector(m.V31.VectorString)
	}
	for _, m := range c.Metrics {
		for _, v := range []cve5Vector{m.V30, m.V40, m.V20} {
			r.AddVector(v.VectorString)
		}
	}
	for _, problem := range c.ProblemTypes {
		for _, d := range problem.Descriptions {
			addCWE(r, cmp.Or(d.CWEID, d.Description))
		}
	}
	for _, product := range c.Affected {
		product.addTo(r)
	}
	for _, configuration := range c.CPEApplicability {
		configuration.addTo(r)
	}
}

func (p *cve5Product) addTo(r *vuln.Record) {
	product := p.identity()
	if product.Product == "" {
		return
	}
	before := len(r.Affected)
	for _, v := range p.Versions {
		v.addTo(r, product)
	}
	switch status := strings.ToLower(p.DefaultStatus); {
	case status == "affected":
		// Every version is affected that the list does not except.
		addRange(&r.Affected, product, vuln.Range{})
	case len(r.Affected) > before:
	case status != "unaffected":
		product.VersionText = unspecified
		addRange(&r.Affected, product, vuln.Range{})
	case len(p.Versions) == 0:
		addRange(&r.Unaffected, product, vuln.Range{})
	}
}

func (p *cve5Product) identity() vuln.Affected {
	a := vuln.Affected{Vendor: named(p.Vendor), Package: named(p.PackageName), PURL: p.PackageURL}
	a.Product = cmp.Or(named(p.Product), a.Package)
	if len(p.CPEs) > 0 {
		a.CPE = p.CPEs[0]
	}
	if a.Package != "" {
		a.Ecosystem = ecosystemAt(p.CollectionURL)
	}
	if len(p.Platforms) <= maxPlatforms && !slices.ContainsFunc(p.Platforms, meansAnyPlatform) {
		a.Platforms = p.Platforms
	}
	return a
}

func meansAnyPlatform(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(named(name)), " ")
	return first == "" || first == "all" || first == "any"
}

// ecosystemAt returns OSV's name for the registry at an address, or "".
func ecosystemAt(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	switch strings.TrimPrefix(parsed.Hostname(), "www.") {
	case "pkg.go.dev":
		return "Go"
	case "pypi.org", "pypi.python.org":
		return "PyPI"
	case "npmjs.com", "registry.npmjs.org":
		return "npm"
	case "repo.maven.apache.org", "repo1.maven.org", "mvnrepository.com":
		return "Maven"
	case "packagist.org":
		return "Packagist"
	case "rubygems.org":
		return "RubyGems"
	case "crates.io":
		return "crates.io"
	case "nuget.org":
		return "NuGet"
	}
	return ""
}
