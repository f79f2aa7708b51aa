package nessus

import (
	"encoding/xml"
	"errors"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/markup"
)

// ReadXML lists the hosts of a .nessus file.
func ReadXML(d *markup.Document, l *listing.Listing) error {
	return d.Children(func(start xml.StartElement) error {
		if start.Name.Local != "Report" {
			return nil
		}
		return d.Children(func(start xml.StartElement) error {
			if start.Name.Local != "ReportHost" {
				return nil
			}
			name := strings.TrimSpace(markup.Attribute(start, "name"))
			if name == "" {
				return errors.New("a host has no name")
			}
			return readHost(d, l.Asset(name), l)
		})
	})
}

func readProperties(d *markup.Document, a *estate.Asset, l *listing.Listing) error {
	var systems, confidence string
	err := d.Children(func(tag xml.StartElement) error {
		var value string
		err := d.Decode(&value, tag)
		switch name := markup.Attribute(tag, "name"); name {
		case "host-ip", "host-fqdn", "hostname", "netbios-name":
			l.Asset(a.Name, value)
		case "operating-system":
			systems = value
		case "operating-system-conf":
			confidence = value
		default:
			addCPE(a, value, l)
		}
		return err
	})
	addSystems(a, systems, confidence, l)
	return err
}

func readHost(d *markup.Document, a *estate.Asset, l *listing.Listing) error {
	return d.Children(func(start xml.StartElement) error {
		switch start.Name.Local {
		case "HostProperties":
			return readProperties(d, a, l)
		case "ReportItem":
			var i item
			if err := d.Decode(&i, start); err != nil {
				return err
			}
			i.addTo(a, l)
		}
		return nil
	})
}
