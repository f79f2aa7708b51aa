package nessus

import (
	"cmp"
	"errors"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/table"
)

// Fits reports whether a header is that of Nessus or another of Tenable's products.
func Fits(h table.Header) bool { return h.Has("pluginid", "plugin") && h.Has("host", "ipaddress") }

// ReadCSV lists the hosts of an export, which has a row for each CVE of each result.
func ReadCSV(t *table.Table, l *listing.Listing) error {
	if !t.Has("cve") {
		return errors.New("the export has no CVE column; export it again with that one")
	}
	return t.Each(func(r table.Row) error {
		cell := func(names ...string) string { return r.Cell(t.Column(names...)) }
		name := cmp.Or(cell("host"), cell("ipaddress"))
		if name == "" {
			return errors.New("the row names no host")
		}
		a := l.Asset(name, cell("ipaddress"), cell("fqdn", "dnsname"))
		l.Add(&a.Platforms, cell("os"))
		i := item{
			Plugin: strings.TrimSuffix(cell("pluginid", "plugin"), ".0"), Name: cell("name", "pluginname"), Port: cell("port"), Type: cell("plugintype", "checktype"),
			Risk: cell("risk", "severity"), Synopsis: cell("synopsis"), Description: cell("description"), Output: cell("pluginoutput", "plugintext"),
			CVEs: listing.CVEs(cell("cve")), CPE: cell("cpe"),
			Vector3: cell("cvss3vector", "cvssv3vector"), Vector2: cell("cvssvector", "cvssv2vector"),
			Score4: cell("cvssv40basescore", "cvss4basescore"),
			Score3: cell("cvssv30basescore", "cvss3basescore", "cvssv3basescore"), Score2: cell("cvss", "cvssv20basescore", "cvssv2basescore"),
		}
		i.addTo(a, l)
		return nil
	})
}
