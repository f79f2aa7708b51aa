// Package metadata finds a report's title, publisher, date, address and TLP marking.
package metadata

import (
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

// Find returns what a document says about itself.
func Find(_ *intel.Document, d *draft.Draft, _ Publishers) intel.Metadata { return d.Stated }
