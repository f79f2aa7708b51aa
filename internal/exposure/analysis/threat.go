package analysis

import (
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// within returns the network with only the flaws that a threat exploits. Without a threat, all stay.
func within(n *estate.Network, threat *exposure.Threat) *estate.Network {
	if threat == nil {
		return n
	}
	n = n.Clone()
	for _, a := range n.Assets {
		var kept []estate.Flaw
		for _, f := range a.Flaws {
			if exploits(threat, f.Verdict) {
				kept = append(kept, f)
			}
		}
		a.Flaws = kept
	}
	return n
}

// exploits needs the threat's CVEs to be sorted.
func exploits(threat *exposure.Threat, v *exposure.Verdict) bool {
	isListed := func(id string) bool {
		_, found := slices.BinarySearch(threat.CVEs, id)
		return found
	}
	return threat == nil || isListed(v.CVE) || slices.ContainsFunc(v.Aliases, isListed)
}
