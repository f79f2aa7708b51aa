// Package spdx reads SPDX 2 as JSON or as tags and values, and SPDX 3 as JSON-LD.
package spdx

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

type document struct {
	SPDXVersion, Name string
	Packages          []pkg
	DocumentDescribes []string
	Relationships     []relationship
}

type relationship struct{ SPDXElementID, RelationshipType, RelatedSPDXElement string }

type reference struct{ ReferenceLocator string }

type pkg struct {
	SPDXID, Name, VersionInfo, SourceInfo, PrimaryPackagePurpose string
	ExternalRefs                                                 []reference
}

// Unsupported returns the error for another version or form of SPDX.
func Unsupported(what string) error {
	return fmt.Errorf("%s is not supported; convert it to SPDX JSON or CycloneDX", what)
}

// Read lists the subject of a document of SPDX 2 in JSON.
func Read(data []byte, l *listing.Listing) error {
	var d document
	if err := json.Unmarshal(data, &d); err != nil {
		return err
	}
	return d.addVersion2(l)
}

func (d *document) addVersion2(l *listing.Listing) error {
	if !strings.HasPrefix(d.SPDXVersion, "SPDX-2.") {
		return Unsupported(fmt.Sprintf("%.20q", d.SPDXVersion))
	}
	d.addTo(l)
	return nil
}

func (d *document) addTo(l *listing.Listing) {
	a := l.Subject(d.subject())
	for _, p := range d.Packages {
		switch s := p.software(); strings.ReplaceAll(p.PrimaryPackagePurpose, "_", "-") {
		case "CONTAINER", "FILE":
		case "OPERATING-SYSTEM":
			l.Add(&a.Platforms, s.Name+" "+s.Version)
			fallthrough
		default:
			l.Install(a, s)
		}
	}
}

// subject returns the name of the one package that the document describes, or else its own.
func (d *document) subject() string {
	described := map[string]bool{}
	for _, id := range d.DocumentDescribes {
		described[id] = true
	}
	for _, r := range d.Relationships {
		switch r.RelationshipType {
		case "DESCRIBES":
			described[r.RelatedSPDXElement] = true
		case "DESCRIBED_BY":
			described[r.SPDXElementID] = true
		}
	}
	if packages := slices.DeleteFunc(slices.Clone(d.Packages), func(p pkg) bool { return !described[p.SPDXID] }); len(packages) == 1 {
		return packages[0].Name
	}
	return d.Name
}

func (p *pkg) software() exposure.Software {
	s := exposure.Software{Name: p.Name}
	if p.VersionInfo != "NOASSERTION" && p.VersionInfo != "UNKNOWN" {
		s.Version = p.VersionInfo
	}
	// Trivy's wording.
	if source, ok := strings.CutPrefix(p.SourceInfo, "built package from: "); ok {
		s.Source = strings.Replace(source, " ", "@", 1)
	}
	for _, ref := range p.ExternalRefs {
		switch locator := ref.ReferenceLocator; {
		case strings.HasPrefix(locator, "pkg:"):
			s.PURL = cmp.Or(s.PURL, locator)
		case strings.HasPrefix(locator, "cpe:"):
			s.CPE = cmp.Or(s.CPE, locator)
		}
	}
	return s
}
