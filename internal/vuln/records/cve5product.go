package records

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/package-url/packageurl-go"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A cve5Product is a product or package, with the status of its versions.
type cve5Product struct {
	Vendor, Product, PackageName, PackageURL, CollectionURL, DefaultStatus string
	CPEs, Platforms                                                        []string
	Versions                                                               []cve5Version
}

func (p *cve5Product) addTo(r *vuln.Record) {
	product := p.identity()
	if product.Product == "" {
		return
	}
	affected, unaffected := len(r.Affected), len(r.Unaffected)
	for _, v := range joinHalves(p.Versions) {
		v.addTo(r, product)
	}
	switch status := strings.ToLower(p.DefaultStatus); {
	case status == "affected":
		// Every version is affected that the list does not except.
		addRange(&r.Affected, product, vuln.Range{})
	// By the schema the other versions are unknown, unless the record clears them. Few do, and hardly any means that.
	case len(r.Affected) > affected:
	case status != "unaffected":
		product.VersionText = unspecified
		addRange(&r.Affected, product, vuln.Range{})
	case len(p.Versions) == 0:
		addRange(&r.Unaffected, product, vuln.Range{})
	}
	others := p.siblings()
	repeatFor(others, &r.Affected, affected)
	repeatFor(others, &r.Unaffected, unaffected)
}

func (p *cve5Product) identity() vuln.Affected {
	a := vuln.Affected{Vendor: named(p.Vendor), Package: named(p.PackageName), PURL: p.PackageURL}
	if a.Package != "" {
		a.Ecosystem = ecosystemAt(p.CollectionURL)
	}
	if purl, err := packageurl.FromString(p.PackageURL); err == nil && registryOf(purl.Type) != "" {
		a.Ecosystem, a.Package = registryOf(purl.Type), vuln.PackageName(purl)
	}
	a.Product = cmp.Or(named(p.Product), named(p.PackageName), a.Package)
	if len(p.CPEs) > 0 {
		a.CPE = p.CPEs[max(0, slices.IndexFunc(p.CPEs, p.isNamedAfter))]
	}
	if len(p.Platforms) <= maxPlatforms && !slices.ContainsFunc(p.Platforms, meansAnyPlatform) {
		a.Platforms = p.Platforms
	}
	return a
}

func (p *cve5Product) isNamedAfter(cpe string) bool {
	return p.Product != "" && vuln.ParseCPE(cpe).Product == p.Product
}

// siblings returns the other products of an entry that is a group of CPE names, and is called after one of them, as CISA writes it.
// Beside a name of the assigner's own, the further CPEs are often not vulnerable.
func (p *cve5Product) siblings() (others []vuln.Affected) {
	if !slices.ContainsFunc(p.CPEs, p.isNamedAfter) {
		return nil
	}
	seen := map[string]bool{"": true, p.Product: true}
	for _, cpe := range p.CPEs {
		if other := vuln.ParseCPE(cpe); !seen[other.Product] {
			seen[other.Product], others = true, append(others, other)
		}
	}
	return others
}

// repeatFor gives other products the ranges that a list has from an index on.
func repeatFor(others []vuln.Affected, list *[]vuln.Affected, from int) {
	ranges := (*list)[from:]
	for _, other := range others {
		if len(*list) > MaxAffected {
			return
		}
		for _, a := range ranges {
			other.VersionText, other.VersionType, other.Platforms = a.VersionText, a.VersionType, a.Platforms
			addRange(list, other, a.Range)
		}
	}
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
	return registryOf(strings.TrimPrefix(parsed.Hostname(), "www."))
}

// registryOf returns OSV's name for a package URL's type or a registry's host, or "".
func registryOf(name string) string {
	switch name {
	case "golang", "pkg.go.dev", "golang.org":
		return "Go"
	case "pypi", "pypi.org", "pypi.python.org":
		return "PyPI"
	case "npm", "npmjs.com", "registry.npmjs.org":
		return "npm"
	case "maven", "repo.maven.apache.org", "repo1.maven.org", "mvnrepository.com", "central.sonatype.com":
		return "Maven"
	case "composer", "packagist.org":
		return "Packagist"
	case "gem", "rubygems.org":
		return "RubyGems"
	case "cargo", "crates.io":
		return "crates.io"
	case "nuget", "nuget.org":
		return "NuGet"
	case "hex", "hex.pm", "repo.hex.pm":
		return "Hex"
	case "pub", "pub.dev":
		return "Pub"
	case "hackage", "hackage.haskell.org":
		return "Hackage"
	case "cran", "cran.r-project.org":
		return "CRAN"
	}
	return ""
}
