// Package spdx reads SPDX 2 as JSON.
package spdx

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

type document struct {
	SPDXVersion, Name string
	Packages          []pkg
}

type pkg struct {
	Name, VersionInfo, SourceInfo, PrimaryPackagePurpose string
	ExternalRefs                                         []struct{ ReferenceLocator string }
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
	a := l.Subject(d.Name)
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
