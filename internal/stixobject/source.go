package stixobject

import (
	"cmp"

	"github.com/dossier-cti/dossier/internal/caption"
)

// Title names the report.
func (b *Bundle) Title() string { return caption.Title(b.doc) }

// Caveats says how far the bundle can be trusted.
func (b *Bundle) Caveats() string { return b.caveats }

// Source refers to the original that was analysed.
func (b *Bundle) Source() []Reference {
	// OpenCTI drops a reference that has neither a URL nor an id.
	source := Reference{Source: cmp.Or(b.doc.Publisher, "original"), ID: b.doc.Source.SHA256, Description: "The file that was analysed has the SHA-256 " + b.doc.Source.SHA256 + "."}
	if b.doc.URL != "" {
		source.URL = URI(b.doc.URL)
	}
	return []Reference{source}
}
