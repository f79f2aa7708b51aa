package stix

import (
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/jsonstream"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

// addNote carries the evidence for an object that has no relationship to hold it.
func (b *builder) addNote(e explained) {
	// A note must be about something, also when its value has no object.
	about := b.ids[e.ID]
	if about == "" {
		about = b.AddDossier()
	}
	b.Stream(b.Claim("note", stixobject.Percent(e.Finding), e.ID), stixobject.OpenCTI{}, func(w *jsonstream.Writer) {
		w.Text("abstract", e.abstract)
		w.Text("content", caption.Quotation(e.Finding))
		w.Texts("object_refs", about)
	})
}

func (b *builder) addReport() {
	// A report must refer to something, also when nothing was found.
	if len(b.Contents) == 0 {
		b.AddDossier()
	}
	c, contents := b.Claim("report", 0, b.Title()), b.Contents
	c.References = b.Source()
	b.Stream(c, stixobject.OpenCTI{}, func(w *jsonstream.Writer) {
		w.Text("name", b.Title())
		w.Text("description", b.Caveats())
		w.Texts("report_types", "threat-report")
		w.Text("published", b.Published)
		w.Texts("object_refs", contents...)
	})
}
