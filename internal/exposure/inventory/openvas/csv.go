package openvas

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/table"
)

// Fits reports whether a header is that of the report format "CSV Results".
func Fits(h table.Header) bool { return h.Has("nvtoid", "nvtname") && h.Has("ip", "hostname") }

// ReadCSV lists the hosts of a report.
func ReadCSV(t *table.Table, l *listing.Listing) error {
	return t.Each(func(row table.Row) error {
		cell := func(names ...string) string { return row.Cell(t.Column(names...)) }
		r := result{
			Check: estate.Check{
				ID: cell("nvtoid", "nvtname"), CVEs: listing.CVEs(cell("cves")), Title: cell("nvtname"), Score: listing.Score(cell("cvss")),
				Description: cell("summary") + " " + cell("vulnerabilityinsight") + " " + cell("impact"),
			},
			address: cell("ip"), hostname: cell("hostname"), port: cell("port"), threat: cell("severity"), quality: cell("qod"), output: cell("specificresult"),
		}
		if product, ok := strings.CutPrefix(cell("productdetectionresult"), "Product: "); ok {
			r.cpe, _, _ = strings.Cut(product, "\n")
		}
		return r.addTo(l)
	})
}
