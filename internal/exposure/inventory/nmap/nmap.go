// Package nmap reads the XML of nmap -oX.
package nmap

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/markup"
)

type state struct {
	State string `xml:"state,attr"`
}

type host struct {
	TimedOut  bool  `xml:"timedout,attr"`
	Status    state `xml:"status"`
	Addresses []struct {
		Value string `xml:"addr,attr"`
		Type  string `xml:"addrtype,attr"`
	} `xml:"address"`
	Names []struct {
		Value string `xml:"name,attr"`
		Type  string `xml:"type,attr"`
	} `xml:"hostnames>hostname"`
	Ports   []port   `xml:"ports>port"`
	Scripts []script `xml:"hostscript>script"`
	Systems []struct {
		Name     string `xml:"name,attr"`
		Accuracy string `xml:"accuracy,attr"`
	} `xml:"os>osmatch"`
}

type port struct {
	Protocol string `xml:"protocol,attr"`
	Number   string `xml:"portid,attr"`
	State    state  `xml:"state"`
	Service  struct {
		Name    string   `xml:"name,attr"`
		Product string   `xml:"product,attr"`
		Version string   `xml:"version,attr"`
		System  string   `xml:"ostype,attr"`
		CPEs    []string `xml:"cpe"`
	} `xml:"service"`
	Scripts []script `xml:"script"`
}

type statistics struct {
	Finished struct {
		Exit  string `xml:"exit,attr"`
		Error string `xml:"errormsg,attr"`
	} `xml:"finished"`
}

// Read lists the hosts that are up.
func Read(d *markup.Document, l *listing.Listing) error {
	timedOut := 0
	err := d.Children(func(start xml.StartElement) error {
		switch start.Name.Local {
		case "host":
			var h host
			// A list scan gives its hosts as "unknown", and does not look at them.
			if err := d.Decode(&h, start); err != nil || cmp.Or(h.Status.State, "up") != "up" {
				return err
			}
			if h.TimedOut {
				timedOut++
			}
			return h.addTo(l)
		case "runstats":
			var s statistics
			if err := d.Decode(&s, start); err != nil || s.Finished.Exit != "error" {
				return err
			}
			return fmt.Errorf("the scan did not finish: %.200q", s.Finished.Error)
		}
		return nil
	})
	if timedOut > 0 {
		l.Notes = append(l.Notes, "The scan of "+caption.Count(timedOut, "host")+" timed out, so open ports may be missing.")
	}
	return err
}

func (h *host) addTo(l *listing.Listing) error {
	var names []string
	for _, address := range h.Addresses {
		if address.Type != "mac" {
			names = append(names, address.Value)
		}
	}
	for _, name := range h.Names {
		// The name that the user typed is the one that they know it by.
		if name.Type == "user" {
			names = append([]string{name.Value}, names...)
		} else {
			names = append(names, name.Value)
		}
	}
	if cmp.Or(names...) == "" {
		return errors.New("a host has no address")
	}
	a := l.Asset(cmp.Or(names...), names...)
	// Several systems can fit a fingerprint alike, and the host may be any of them.
	for _, system := range h.Systems {
		if system.Accuracy == "100" {
			l.Add(&a.Platforms, system.Name)
		}
	}
	for _, p := range h.Ports {
		// A protocol scan gives IP's protocol numbers as ports.
		if p.Protocol != "ip" && (p.State.State == "open" || p.State.State == "open|filtered" && len(p.Scripts) > 0) {
			p.addTo(a, l)
		}
	}
	for _, s := range h.Scripts {
		s.addTo(a, exposure.Software{}, l)
	}
	return nil
}

func (p *port) addTo(a *estate.Asset, l *listing.Listing) {
	service := p.Service
	l.Add(&a.Platforms, service.System)
	s := exposure.Software{Name: service.Product, Version: service.Version, Guessed: true, Port: listing.Port(p.Number)}
	// After the service's own CPE come those of what it runs on or with.
	applications := slices.DeleteFunc(service.CPEs, listing.IsSystem)
	if len(applications) > 0 {
		s.CPE = applications[0]
		for _, cpe := range applications[1:] {
			l.Install(a, exposure.Software{CPE: cpe, Guessed: true, Port: s.Port})
		}
	} else if s.Name == "" {
		// Any version is then the protocol's.
		s.Name, s.Version = cmp.Or(service.Name, "unknown")+" service", ""
	}
	l.Install(a, s)
	for _, script := range p.Scripts {
		script.addTo(a, s, l)
	}
}
