package catalog

import (
	_ "embed"
	"iter"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

//go:embed lexicon/publishers.tsv
var publishersLexicon string

type publishers struct{ byHost, byName map[string]string }

// PublisherOfHost returns the vendor, agency or news site that publishes at a host. A blogging service publishes nothing itself.
func (c *Catalog) PublisherOfHost(host string) (string, bool) {
	for domain := range enclosing(strings.ToLower(host)) {
		if name, ok := c.publishers().byHost[domain]; ok && c.Known(domain) != Shared {
			return name, true
		}
	}
	return "", false
}

// PublisherNamed returns the usual spelling of a publisher's name.
func (c *Catalog) PublisherNamed(name string) (string, bool) {
	canonical, ok := c.publishers().byName[prose.Key(name)]
	return canonical, ok
}

func (c *Catalog) loadPublishers() publishers {
	p := publishers{map[string]string{}, map[string]string{}}
	// Our own rows come last, so that their spellings win.
	for _, table := range []string{c.tables.Publishers, publishersLexicon} {
		for r := range rows(table) {
			names := r.list(0)
			for _, name := range names {
				p.byName[prose.Key(name)] = names[0]
			}
			for _, host := range r.list(1) {
				p.byHost[host] = names[0]
			}
		}
	}
	return p
}

// enclosing yields a host and then each domain that it lies in.
func enclosing(host string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := true; more && yield(host); {
			_, host, more = strings.Cut(host, ".")
		}
	}
}
