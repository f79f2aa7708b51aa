package spdx

import (
	"encoding/json"

	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

// An element is a node of any type in the graph of SPDX 3.
type element struct {
	Type, SPDXID, Name string
	Version            string `json:"software_packageVersion"`
	PURL               string `json:"software_packageUrl"`
	Purpose            string `json:"software_primaryPurpose"`
	SourceInfo         string `json:"software_sourceInfo"`
	ExternalIdentifier []struct{ Identifier string }
	// RootElement holds ids, or the elements themselves.
	RootElement []any
}

// ReadGraph lists the subject of a document of SPDX 3. It reads the software profile, and not the security profile's VEX.
func ReadGraph(data []byte, l *listing.Listing) error {
	var file struct {
		Graph []element `json:"@graph"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return err
	}
	var d document
	for _, e := range file.Graph {
		switch e.Type {
		case "software_Package":
			d.Packages = append(d.Packages, e.asPackage())
		case "SpdxDocument":
			d.Name = e.Name
		}
		for _, root := range e.RootElement {
			if id, ok := root.(string); ok {
				d.DocumentDescribes = append(d.DocumentDescribes, id)
			}
		}
	}
	d.addTo(l)
	return nil
}

func (e *element) asPackage() pkg {
	p := pkg{SPDXID: e.SPDXID, Name: e.Name, VersionInfo: e.Version, SourceInfo: e.SourceInfo, ExternalRefs: []reference{{e.PURL}}}
	p.PrimaryPackagePurpose = map[string]string{"container": "CONTAINER", "file": "FILE", "operatingSystem": "OPERATING-SYSTEM"}[e.Purpose]
	for _, other := range e.ExternalIdentifier {
		p.ExternalRefs = append(p.ExternalRefs, reference{other.Identifier})
	}
	return p
}
