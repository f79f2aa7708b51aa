package catalog

import "strings"

// Standing says what a well-known host, address or hash is.
type Standing string

// The standings.
const (
	Unlisted Standing = ""
	// Shared is a service on which anyone can get a path or subdomain: storage, pastes, dynamic DNS.
	Shared Standing = "shared"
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
		if _, publishes := c.publishers().byHost[domain]; publishes && standing != Shared {
			standing = Reference
		}
		if standing != Unlisted {
			return standing, domain
		}
	}
	return Unlisted, ""
}
