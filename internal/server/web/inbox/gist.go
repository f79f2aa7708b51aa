package inbox

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// gist chooses the few names that tell what a report is about: who, with what, and against whom.
func gist(all []intel.Node) (chosen []intel.Node) {
	for _, part := range []struct {
		kind intel.EntityKind
		most int
	}{{intel.Actor, 1}, {intel.Campaign, 1}, {intel.Malware, 2}, {intel.Vulnerability, 1}, {intel.Sector, 2}} {
		some := slices.DeleteFunc(slices.Clone(all), func(n intel.Node) bool { return intel.EntityKind(n.Kind) != part.kind })
		chosen = append(chosen, some[:min(len(some), part.most)]...)
	}
	return chosen
}
