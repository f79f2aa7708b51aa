package stixobject

import "github.com/dossier-cti/dossier/internal/jsonstream"

// AddRelationship adds a relationship between two objects of the bundle.
func (b *Bundle) AddRelationship(source, verb, target string, confidence int, description string) {
	b.Stream(b.Claim("relationship", confidence, source, verb, target), OpenCTI{}, func(w *jsonstream.Writer) {
		w.Text("relationship_type", verb)
		w.Text("source_ref", source)
		w.Text("target_ref", target)
		w.Text("description", description)
	})
}
