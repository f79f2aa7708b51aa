package ui

import (
	"cmp"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/diagram"
)

// KindClass returns the name and colour that diagrams give a kind of thing.
func KindClass(kind string) diagram.Class {
	const victim = 7
	colours := map[intel.EntityKind]int{
		intel.Actor: 5, intel.Origin: 5, intel.Campaign: 6, intel.Malware: 3, intel.Tool: 4, intel.Vulnerability: 12,
		"technique": 8, "tactic": 8, intel.Mitigation: 1,
	}
	return diagram.Class{Name: KindName(kind), Colour: cmp.Or(colours[intel.EntityKind(kind)], victim)}
}
