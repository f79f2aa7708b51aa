package verdict

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/exposure/inventory"
	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

// BenchmarkFleet reads and judges 50,000 hosts, each with its own 10 to 20 of 1,000 products, against 20 CVEs a product.
func BenchmarkFleet(b *testing.B) {
	const products, cves = 1000, 20
	var text strings.Builder
	for i := range products * cves {
		fmt.Fprintf(&text, `{"dataType":"CVE_RECORD","cveMetadata":{"cveId":"CVE-2031-%05d"},"containers":{"cna":{"affected":[`+
			`{"vendor":"Heron","product":"Tool%d","versions":[{"version":"1.0.0","lessThan":"1.%d.0","status":"affected"}]}]}}}`+"\n", i, i/cves, 1+i%cves)
	}
	im := &importer.Importer{Store: storetest.Open(b, storetest.File(b))}
	for batch := range records.ReadFrom("records", strings.NewReader(text.String())) {
		if err := im.Add(b.Context(), batch); err != nil {
			b.Fatal(err)
		}
	}
	text.Reset()
	text.WriteString("host,vendor,product,version\n")
	random := rand.New(rand.NewPCG(1, 1))
	for host := range 50_000 {
		for range 10 + random.IntN(11) {
			fmt.Fprintf(&text, "h%d,Heron,Tool%d,1.%d.0\n", host, random.IntN(products), 2*random.IntN(10))
		}
	}
	for b.Loop() {
		f, err := inventory.Read("fleet", strings.NewReader(text.String()))
		if err != nil {
			b.Fatal(err)
		}
		flaws := 0
		for _, a := range judged(b, im, f.Assets...) {
			flaws += len(a.Flaws)
		}
		b.ReportMetric(float64(flaws), "flaws")
	}
}
