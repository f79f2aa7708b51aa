package catalog

import (
	_ "embed"
	"strings"
)

//go:embed lexicon/known.tsv
var knownLexicon string

// Standing says what a well-known host, address or hash is.
type Standing string

// The standings.
const (
	Unlisted Standing = ""
	// Shared is a service on which anyone can get a path: storage, pastes, chat, short links.
	Shared Standing = "shared"
	// Hosting is a service on which anyone can get a subdomain: dynamic DNS, tunnels, site builders.
	Hosting Standing = "hosting"
	// Reference is a site that reports cite: a security vendor, sandbox or news site.
	Reference Standing = "reference"
	// Utility is infrastructure that malware and everyone else calls: updates, resolvers, address look-ups.
	Utility Standing = "utility"
	// Popular is one of the most visited domains.
	Popular Standing = "popular"
	// Trivial is the hash of an empty or test file.
	Trivial Standing = "trivial"
)

// Known returns the standing of an IP address or hash.
func (c *Catalog) Known(value string) Standing {
	if standing, ok := c.known()[value]; ok {
		return standing
	}
	standing, _ := search(c.tables.Known, value)
	return Standing(standing)
}

// Host returns the standing of the nearest listed domain that holds a host, and that domain.
func (c *Catalog) Host(host string) (Standing, string) {
	for domain := range enclosing(host) {
		if !strings.Contains(domain, ".") {
			break
		}
		standing := c.Known(domain)
		if _, publishes := c.publishers().byHost[domain]; publishes && standing != Shared && standing != Hosting {
			standing = Reference
		}
		if standing != Unlisted {
			return standing, domain
		}
	}
	return Unlisted, ""
}

func loadKnown() map[string]Standing {
	known := map[string]Standing{}
	for r := range rows(knownLexicon) {
		for value := range strings.FieldsSeq(r.cell(1)) {
			known[value] = Standing(r.cell(0))
		}
	}
	return known
}
