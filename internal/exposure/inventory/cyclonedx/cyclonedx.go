// Package cyclonedx reads CycloneDX 1.x, as JSON or XML, with its vulnerabilities and their VEX analysis.
package cyclonedx

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/markup"
)

type bom struct {
	SpecVersion string
	Metadata    struct {
		Component component `xml:"component"`
	} `xml:"metadata"`
	Components      []component     `xml:"components>component"`
	Vulnerabilities []vulnerability `xml:"vulnerabilities>vulnerability"`
}

type component struct {
	Ref        string     `json:"bom-ref" xml:"bom-ref,attr"`
	Type       string     `xml:"type,attr"`
	Scope      string     `xml:"scope"`
	Group      string     `xml:"group"`
	Name       string     `xml:"name"`
	Version    string     `xml:"version"`
	CPE        string     `xml:"cpe"`
	PURL       string     `xml:"purl"`
	Properties []property `xml:"properties>property"`
	Pedigree   struct {
		Patches []struct {
			Resolves []struct {
				ID string `xml:"id"`
			} `xml:"resolves>issue"`
		} `xml:"patches>patch"`
	} `xml:"pedigree"`
	Components []component `xml:"components>component"`
	// Vulnerabilities are where the XML extension before 1.4 has them.
	Vulnerabilities []vulnerability `json:"-" xml:"vulnerabilities>vulnerability"`
}

type property struct {
	Name  string `xml:"name,attr"`
	Value string `xml:",chardata"`
}

// ReadJSON lists a BOM's subject.
func ReadJSON(data []byte, l *listing.Listing) error {
	var b bom
	if err := json.Unmarshal(data, &b); err != nil {
		return err
	}
	return b.addTo(l)
}

// ReadXML lists a BOM's subject.
func ReadXML(d *markup.Document, l *listing.Listing) error {
	var b bom
	if err := d.Decode(&b, d.Root); err != nil {
		return err
	}
	if d.Root.Name.Space != "" {
		b.SpecVersion = path.Base(d.Root.Name.Space)
	}
	return b.addTo(l)
}

// A subject is the asset that a BOM describes, with its software by reference.
type subject struct {
	*estate.Asset
	listing  *listing.Listing
	byRef    map[string]exposure.Software
	excluded int
}

func (b *bom) addTo(l *listing.Listing) error {
	if b.SpecVersion != "" && !strings.HasPrefix(b.SpecVersion, "1.") {
		return fmt.Errorf("CycloneDX %.20q is not supported, only 1.x", b.SpecVersion)
	}
	s := subject{Asset: l.Subject(b.Metadata.Component.Name), listing: l, byRef: map[string]exposure.Software{}}
	s.add(append(b.Components, b.Metadata.Component))
	for _, v := range b.Vulnerabilities {
		s.report(v)
	}
	if s.excluded > 0 {
		l.Notes = append(l.Notes, "What it marks as not used at run time is left out: "+caption.Count(s.excluded, "component")+".")
	}
	return nil
}

func (s *subject) add(components []component) {
	for _, c := range components {
		software := c.software()
		s.byRef[c.Ref] = software
		switch {
		case c.Scope == "excluded":
			s.excluded++
		case c.isSoftware():
			if s.listing.Install(s.Asset, software); c.Type == "operating-system" {
				s.listing.Add(&s.Platforms, c.Name+" "+c.Version)
			}
		}
		s.reportPatches(c, software)
		for _, v := range c.Vulnerabilities {
			s.reportOn(v, software, nil)
		}
		s.add(c.Components)
	}
}

func (c *component) isSoftware() bool {
	switch c.Type {
	case "file", "container", "data", "cryptographic-asset", "machine-learning-model":
		return false
	case "application":
		// Trivy stands a lock file in as an application, with neither a version nor an identifier.
		return c.Version+c.PURL+c.CPE != "" || !strings.ContainsAny(c.Name, "./")
	}
	return true
}

func (c *component) software() exposure.Software {
	s := exposure.Software{Name: c.Name, Version: c.Version, CPE: c.CPE, PURL: c.PURL}
	if c.PURL == "" {
		s.Vendor = c.Group
	}
	source := map[string]string{}
	for _, p := range c.Properties {
		if part, ok := strings.CutPrefix(p.Name, "aquasecurity:trivy:Src"); ok {
			source[part] = p.Value
		}
	}
	if name := source["Name"]; name != "" {
		s.Source = name + "@" + strings.Trim(source["Epoch"]+":"+source["Version"]+"-"+source["Release"], ":-")
	}
	return s
}
