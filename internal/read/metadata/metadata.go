// Package metadata finds a report's title, publisher, date, address and TLP marking.
//
// What the file states outright comes first, then the text's opening and
// margins, then the file's properties. A doubtful field is left empty, except
// the marking, where doubt is resolved towards the stricter level.
package metadata

import (
	"cmp"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/draft"
)

// Publishers recognises the organisations that publish reports.
type Publishers interface {
	// PublisherOfHost returns the publisher whose site has the given host name.
	PublisherOfHost(host string) (name string, ok bool)
	// PublisherNamed returns the usual name of a publisher, ignoring case and punctuation.
	PublisherNamed(name string) (canonical string, ok bool)
}

// Find returns what doc, which was made from d, says about itself. Publishers may be nil.
func Find(doc *intel.Document, d *draft.Draft, publishers Publishers) intel.Metadata {
	if publishers == nil {
		publishers = noPublishers{}
	}
	r := report{doc: doc, draft: d, publishers: publishers, opening: readOpening(doc)}
	var m intel.Metadata
	address, addressLine := r.ownAddress()
	m.URL = cmp.Or(webAddress(d.Stated.URL), address, webAddress(d.Properties.URL))
	m.Title = r.title(addressLine)
	m.Publisher = r.publisher(m)
	m.Published = r.published(m.URL)
	m.TLP = d.Stated.TLP.Stricter(d.Properties.TLP).Stricter(r.marking())
	return m
}

type report struct {
	doc        *intel.Document
	draft      *draft.Draft
	publishers Publishers
	opening    []line
}

type noPublishers struct{}

func (noPublishers) PublisherOfHost(string) (string, bool) { return "", false }
func (noPublishers) PublisherNamed(string) (string, bool)  { return "", false }
