package models

import (
	"github.com/dossier-cti/dossier/models/cves"
	"github.com/dossier-cti/dossier/models/encoder"
	"github.com/dossier-cti/dossier/models/reader"
)

// Fingerprints returns the start of the SHA-256 of each model's weights, by its name under models/.
func (s Set) Fingerprints() map[Name]string {
	all := Set{"cves": cves.Weights(), "encoder": encoder.Weights(), "reader": reader.Weights()}
	for _, name := range []Name{Techniques, Entities, Relations, Succession, Sentences, Links, Order, Answers} {
		all[name] = s.Weights(name)
	}
	fingerprints := map[Name]string{}
	for name, weights := range all {
		fingerprints[name] = digest(weights)[:12]
	}
	return fingerprints
}
