package stixobject

import (
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

// OpenCTI holds the properties that OpenCTI reads beside the standard ones. A plain bundle leaves them out.
type OpenCTI struct {
	ObservableType string
	Score          int
	// Detection lets OpenCTI hand an indicator to sensors.
	Detection bool

	description, creator, label   string
	locationType, alias, attackID string
}

const topLevel = "toplevel-property-extension"

// ExtendForOpenCTI makes the bundle carry OpenCTI's properties from here on. It declares
// them in an extension, without which strict parsers refuse a property that they do not know.
func (b *Bundle) ExtendForOpenCTI() {
	b.openCTI = b.define("opencti", "OpenCTI properties", "Adds the properties that OpenCTI reads from the top level of an object.", topLevel,
		"x_opencti_main_observable_type", "x_opencti_score", "x_opencti_detection", "x_opencti_description",
		"x_opencti_created_by_ref", "x_opencti_labels", "x_opencti_location_type", "x_opencti_aliases", "x_mitre_id")
}

// writeOpenCTI writes an object's extensions with OpenCTI's among them, and that one's properties.
func (b *Bundle) writeOpenCTI(extensions map[string]any, p OpenCTI) {
	w := b.json
	w.Open("extensions")
	if len(extensions) > 0 {
		for _, id := range slices.Sorted(maps.Keys(extensions)) {
			w.Value(id, extensions[id])
		}
	}
	w.Open(b.openCTI)
	w.Text("extension_type", topLevel)
	w.Close()
	w.Close()
	w.Text("x_opencti_main_observable_type", p.ObservableType)
	w.Int("x_opencti_score", p.Score)
	w.Flag("x_opencti_detection", p.Detection)
	w.Text("x_opencti_description", p.description)
	w.Text("x_opencti_created_by_ref", p.creator)
	if p.label != "" {
		w.Texts("x_opencti_labels", p.label)
	}
	w.Text("x_opencti_location_type", p.locationType)
	if p.alias != "" {
		w.Texts("x_opencti_aliases", p.alias)
	}
	w.Text("x_mitre_id", p.attackID)
}

// OpenCTIType returns OpenCTI's name for a kind of observable.
func OpenCTIType(kind intel.ObservableKind) string {
	switch kind {
	case intel.IPv4:
		return "IPv4-Addr"
	case intel.IPv6:
		return "IPv6-Addr"
	case intel.DomainName:
		return "Domain-Name"
	case intel.URL:
		return "Url"
	case intel.Email:
		return "Email-Addr"
	case intel.File:
		return "StixFile"
	case intel.Directory:
		return "Directory"
	case intel.RegistryKey:
		return "Windows-Registry-Key"
	case intel.Mutex:
		return "Mutex"
	case intel.Wallet:
		return "User-Account"
	case intel.Certificate:
		return "X509-Certificate"
	}
	return "Unknown"
}

// standing tells OpenCTI whose a value is. Left alone, it gives a victim's address the score of an attacker's.
func (b *Bundle) standing(o *intel.Observable) OpenCTI {
	const contextScore = 10
	properties := OpenCTI{creator: b.author, Score: contextScore}
	switch {
	case b.openCTI == "":
	case o.Unverified:
		properties.description, properties.label = caption.Context(*o), "unverified"
	case o.Indicator:
		properties.Score = Percent(o.Finding)
	case o.Role != "":
		properties.description = caption.Context(*o)
	}
	return properties
}
