// Package spdx reads SPDX 2 as JSON.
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
	Relationships     []struct{ RelationshipType, RelatedSPDXElement string }
}

type pkg struct {
	SPDXID, Name, VersionInfo, SourceInfo, PrimaryPackagePurpose string
	ExternalRefs                                                 []struct{ ReferenceLocator string }
}

// Unsupported returns the error for another version or form of SPDX.
func Unsupported(what string) error {
	return fmt.Errorf("%s is not supported; convert it to SPDX 2 JSON or CycloneDX", what)
}

// Read lists a document's subject.
func Read(data []byte, l *listing.Listing) error {
	var d document
	if err := json.Unmarshal(data, &d); err != nil {
		return err
	}
	if !strings.HasPrefix(d.SPDXVersion, "SPDX-2.") {
		return Unsupported(fmt.Sprintf("%.20q", d.SPDXVersion))
	}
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
	return nil
}

// subject returns the name of the one package that the document describes, or else its own.
func (d *document) subject() string {
	described := d.DocumentDescribes
	for _, r := range d.Relationships {
		if r.RelationshipType == "DESCRIBES" {
			described = append(described, r.RelatedSPDXElement)
		}
	}
	if described = slices.Compact(described); len(described) == 1 {
		if i := slices.IndexFunc(d.Packages, func(p pkg) bool { return p.SPDXID == described[0] }); i >= 0 {
			return d.Packages[i].Name
		}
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
