// Package assets reads a table that a user keeps: a row for each host, or for each piece of software on one.
package assets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/table"
)

// columns holds each column's place, or -1.
type columns struct {
	host, address, zone, weight, users, system, systemVersion, platform, settings int
	vendor, product, version, cpe, purl, ecosystem, port, cves                    int
}

func columnsOf(h table.Header) columns {
	c := columns{
		host: h.Column("host", "hostname", "asset", "assetname", "computer", "computername", "device", "devicename",
			"server", "servername", "machine", "machinename", "fqdn", "dnsname"),
		address:       h.Column("ip", "ipaddress", "ipaddresses", "ips", "ipv4", "ipv4address", "address", "addresses"),
		zone:          h.Column("zone", "zones", "networkzone", "segment", "networksegment", "network", "vlan"),
		weight:        h.Column("weight", "criticality", "businesscriticality", "importance", "matters", "critical", "crownjewel"),
		users:         h.Column("hasusers", "users"),
		system:        h.Column("os", "operatingsystem", "osname", "distribution", "distro"),
		systemVersion: h.Column("osversion", "operatingsystemversion"),
		platform:      h.Column("platform", "platforms", "architecture"),
		settings:      h.Column("settings", "setting"),
		vendor:        h.Column("vendor", "softwarevendor", "publisher", "manufacturer"),
		product: h.Column("product", "productname", "software", "softwarename", "installedsoftware", "application",
			"applicationname", "app", "package", "packagename", "component", "service"),
		version:   h.Column("version", "productversion", "softwareversion", "applicationversion", "appversion", "packageversion", "installedversion"),
		cpe:       h.Column("cpe", "cpe23", "cpename"),
		purl:      h.Column("purl", "packageurl"),
		ecosystem: h.Column("ecosystem"),
		port:      h.Column("port", "ports"),
		cves:      h.Column("cve", "cves", "cveid"),
	}
	// "Name" is whichever of the two has no column.
	if name := h.Column("name"); c.host < 0 && (c.address < 0 || c.product >= 0 || c.version < 0) {
		c.host = name
	} else if c.product < 0 && c.version >= 0 {
		c.product = name
	}
	return c
}

// Fits reports whether a header names hosts, and says something of them.
func Fits(h table.Header) bool {
	c := columnsOf(h)
	return max(c.host, c.address) >= 0 && (min(c.host, c.address) >= 0 || max(c.zone, c.weight, c.system, c.product, c.cpe, c.purl, c.cves) >= 0)
}

// Read lists a table's assets.
func Read(t *table.Table, l *listing.Listing) error {
	c := columnsOf(t.Header)
	if c.version >= 0 && max(c.product, c.cpe, c.purl, c.system) < 0 {
		return errors.New("the table has versions but no column that says of what; name one product")
	}
	var a *estate.Asset
	return t.Each(func(r table.Row) error {
		cell := func(column int) string { return filled(r.Cell(column)) }
		addresses := split(cell(c.address), ",; \n")
		switch name := cell(c.host); {
		case strings.HasPrefix(r.Cell(0), "# "):
			return nil
		case name != "":
			a = l.Asset(name, addresses...)
		case len(addresses) == 0 && a == nil:
			return errors.New("the row names no host")
		// Merged cells are saved with the host in their first row only.
		case len(addresses) > 0 && (a == nil || !slices.Contains(a.Addresses[:min(len(a.Addresses), maxItems)], addresses[0])):
			a = l.Asset(addresses[0], addresses...)
		}
		if err := c.describe(a, cell, l); err != nil {
			return err
		}
		return c.install(a, cell, l)
	})
}

// describe reads what a row says of the host itself.
func (c *columns) describe(a *estate.Asset, cell func(int) string, l *listing.Listing) error {
	l.Add(&a.Zones, split(cell(c.zone), ",;|\n")...)
	l.Add(&a.Platforms, split(cell(c.platform), ",;|\n")...)
	if name := cell(c.system); name != "" {
		version := cell(c.systemVersion)
		if max(c.product, c.cpe, c.purl) < 0 {
			version = cmp.Or(version, cell(c.version))
		}
		l.Add(&a.Platforms, name+" "+version)
		system := exposure.Software{Name: name, Version: version}
		if version == "" {
			system.Name, system.Version = withVersion(name)
		}
		// A bare "Linux" says too little to be matched with every CVE of the kernel.
		system.Guessed = system.Version == ""
		l.Install(a, system)
	}
	for _, text := range split(cell(c.settings), ",;|\n") {
		if a.Settings == nil {
			a.Settings = map[string]bool{}
		}
		name, on, err := setting(text)
		if err != nil {
			return err
		}
		a.Settings[name] = on
	}
	users := cell(c.users)
	on, known := truth(users)
	a.HasUsers, a.Unattended = a.HasUsers || on || !known && users != "", a.Unattended || known && !on
	weight, err := weightOf(cell(c.weight))
	a.Weight = max(a.Weight, weight)
	return err
}

// install reads a row's software, and the CVEs that it says are present.
func (c *columns) install(a *estate.Asset, cell func(int) string, l *listing.Listing) error {
	s := exposure.Software{
		Vendor: cell(c.vendor), Version: versionIn(cell(c.version)), CPE: cell(c.cpe), PURL: cell(c.purl), Ecosystem: cell(c.ecosystem),
	}
	if s.CPE != "" && !strings.HasPrefix(s.CPE, "cpe:") || s.PURL != "" && !strings.HasPrefix(s.PURL, "pkg:") {
		return errors.New("a CPE starts with cpe: and a package URL with pkg:, and this row's does not")
	}
	ports, err := portsOf(cell(c.port))
	if err != nil {
		return err
	}
	products := []string{cell(c.product)}
	if s.Version+s.CPE+s.PURL == "" && products[0] != "" {
		products = split(products[0], ",;|\n")
	}
	if len(products) > 1 {
		// The row does not say which of them listens where.
		ports = []int{0}
	}
	version := s.Version
	for _, product := range products {
		if name, stated := withVersion(product); version == "" || version == stated {
			s.Name, s.Version = name, stated
		} else {
			s.Name = product
		}
		for _, s.Port = range ports {
			l.Install(a, s)
		}
	}
	if len(products) != 1 {
		s = exposure.Software{}
	}
	ids := listing.CVEs(cell(c.cves))
	if len(ids) == 0 && strings.ContainsAny(cell(c.cves), "123456789") {
		return fmt.Errorf("%.40q is no id such as CVE-2031-1001", cell(c.cves))
	}
	for _, id := range ids {
		for _, s.Port = range ports {
			l.Report(a, estate.Finding{Check: &estate.Check{ID: id}, Scanner: "the asset list", Status: exposure.Affected, Why: "The asset list says so.", Software: s})
		}
	}
	return nil
}
