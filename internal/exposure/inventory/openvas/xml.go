package openvas

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/markup"
)

type detail struct {
	Name  string `xml:"name"`
	Value string `xml:"value"`
}

type xmlResult struct {
	Host struct {
		Address string `xml:",chardata"`
		Name    string `xml:"hostname"`
	} `xml:"host"`
	Port string `xml:"port"`
	Test struct {
		OID     string   `xml:"oid,attr"`
		Name    string   `xml:"name"`
		Tags    string   `xml:"tags"`
		Vectors []string `xml:"severities>severity>value"`
		// CVEs is where reports before GVM 11 have them.
		CVEs string `xml:"cve"`
		Refs []struct {
			Type string `xml:"type,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"refs>ref"`
	} `xml:"nvt"`
	Detection []detail `xml:"detection>result>details>detail"`
	Threat    string   `xml:"threat"`
	Severity  string   `xml:"severity"`
	Quality   string   `xml:"qod>value"`
	Method    string   `xml:"qod>type"`
	Output    string   `xml:"description"`
	// Delta says how it differs from another report's.
	Delta string `xml:"delta"`
}

type xmlHost struct {
	Address string   `xml:"ip"`
	Details []detail `xml:"detail"`
}

// A report counts its results.
type report struct {
	// read are those in the file, and filtered those that it would have with all its pages.
	read, filtered int
}

// ReadXML lists the hosts of a report, or of the management protocol's answer that holds one.
func ReadXML(d *markup.Document, l *listing.Listing) error {
	var r report
	err := r.readParts(d, l)
	if r.read < r.filtered {
		l.Notes = append(l.Notes, fmt.Sprintf("It holds %d of the report's %d results. Export it with the filter rows=-1 to have them all.", r.read, r.filtered))
	}
	return err
}

func (r *report) readParts(d *markup.Document, l *listing.Listing) error {
	return d.Children(func(start xml.StartElement) error {
		switch start.Name.Local {
		case "report", "results":
			return r.readParts(d, l)
		case "result":
			var x xmlResult
			r.read++
			if err := d.Decode(&x, start); err != nil || strings.TrimSpace(x.Delta) == "gone" {
				return err
			}
			return x.result().addTo(l)
		case "result_count":
			var count struct {
				Filtered int `xml:"filtered"`
			}
			err := d.Decode(&count, start)
			r.filtered += count.Filtered
			return err
		case "host":
			var h xmlHost
			if err := d.Decode(&h, start); err != nil {
				return err
			}
			h.addTo(l)
		}
		return nil
	})
}

func (x *xmlResult) result() *result {
	tags := map[string]string{}
	for tag := range strings.SplitSeq(x.Test.Tags, "|") {
		name, value, _ := strings.Cut(tag, "=")
		tags[strings.TrimSpace(name)] = value
	}
	r := &result{
		Check: estate.Check{
			ID: x.Test.OID, CVEs: listing.CVEs(x.Test.CVEs), Title: x.Test.Name, Description: tags["summary"] + " " + tags["insight"] + " " + tags["impact"],
			Vectors: append(x.Test.Vectors, tags["cvss_base_vector"]), Score: listing.Score(x.Severity),
		},
		address: x.Host.Address, hostname: x.Host.Name, port: x.Port, threat: x.Threat,
		quality: x.Quality, method: cmp.Or(x.Method, tags["qodType"]), output: x.Output,
	}
	// An override sets this severity.
	if severity, _ := strconv.ParseFloat(strings.TrimSpace(x.Severity), 64); severity == -1 {
		r.threat = falsePositive
	}
	for _, ref := range x.Test.Refs {
		if strings.EqualFold(ref.Type, "cve") {
			r.CVEs = append(r.CVEs, ref.ID)
		}
	}
	for _, d := range x.Detection {
		if d.Name == "product" {
			r.cpe = d.Value
		}
	}
	return r
}

func (h *xmlHost) addTo(l *listing.Listing) {
	if strings.TrimSpace(h.Address) == "" {
		return
	}
	a := l.Asset(h.Address)
	for _, d := range h.Details {
		switch d.Name {
		case "hostname":
			l.Asset(a.Name, d.Value)
		case "best_os_txt":
			l.Add(&a.Platforms, d.Value)
		case "App":
			l.Install(a, exposure.Software{CPE: d.Value, Guessed: true})
		}
	}
}
