package workbench

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

var bases = flag.String("bases", "", "the SQLite knowledge bases to compare, between commas; each is copied first")

// A site is a server over one knowledge base, with the id of the example.
type site struct {
	name, example string
	client        *servertest.Client
	tab           *webtest.Tab
}

func open(b *testing.B, browser *webtest.Browser, base string) site {
	data, err := os.ReadFile(base)
	copied := filepath.Join(b.TempDir(), "dossier.db")
	if err == nil {
		err = os.WriteFile(copied, data, 0o600)
	}
	if err != nil {
		b.Fatal(err)
	}
	s := servertest.StartOn(b, copied)
	interests := intel.Interests{Sectors: []string{"Energy"}, Countries: []string{"Germany"}, Products: []string{"Exchange"}}
	if _, err := s.Base.SetInterests(b.Context(), interests); err != nil {
		b.Fatal(err)
	}
	tab := browser.Tab(b, s.URL)
	tab.Open("/?token=" + s.Token)
	return site{filepath.Base(base), s.Add("report.md", string(dossier.Example().Data), "").SHA256, s.AsOwner(), tab}
}

// BenchmarkPages times each page: the server's part alone, and until Chromium has loaded it.
// The knowledge bases take turns, which cancels the machine's drift.
func BenchmarkPages(b *testing.B) {
	if *bases == "" {
		b.Skip("no -bases are given")
	}
	browser := new(webtest.Browser)
	b.Cleanup(browser.Close)
	var sites []site
	for base := range strings.SplitSeq(*bases, ",") {
		sites = append(sites, open(b, browser, base))
	}
	for _, page := range pages(sites[0].example) {
		b.Run(page[0], func(b *testing.B) {
			times := map[string][]time.Duration{}
			for b.Loop() {
				for _, s := range sites {
					times[s.name+"-browser-ms"] = append(times[s.name+"-browser-ms"], timed(func() { s.tab.Open(page[1]) }))
					times[s.name+"-server-ms"] = append(times[s.name+"-server-ms"], timed(func() { s.client.Get(page[1]).Want(200) }))
				}
			}
			b.ReportMetric(0, "ns/op")
			for unit, all := range times {
				b.ReportMetric(median(all), unit)
			}
		})
	}
}

// pages gives names and paths. Common words and names are the hard cases, as what matches them grows with the knowledge base.
func pages(report string) [][2]string {
	return [][2]string{
		{"ranked", "/"}, {"by-date", "/?order=date"}, {"filtered", "/?entity=APT28"}, {"review", "/reports/" + report},
		{"search-words", "/search?q=scheduled+task+persistence"}, {"search-name", "/search?q=Mimikatz"},
		{"actor", "/entities/APT28"}, {"technique", "/entities/T1027"},
		{"ask", "/ask?q=Which+tools+does+APT28+use"}, {"match", "/match?q=T1566.001%0AT1059.001%0AT1053.005%0AMimikatz"},
		{"cve", "/cves/CVE-2012-0158"}, {"exposure", "/exposure"}, {"sources", "/settings/sources"},
	}
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}
