package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestPagesMissNoReport(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		s := servertest.StartOn(t, location)
		for i := range 5 {
			s.Add(fmt.Sprint("Report ", i, ".md"), fmt.Sprintf("---\ndate: 202%[2]d-01-01\n---\n\nIt calls wren%[1]d[.]example.", i, i/2), intel.TLPGreen)
		}
		c := s.AsOwner()
		var titles []string
		for after, first := "", true; after != "" || first; first = false {
			var page struct {
				Reports []intel.Entry
				Next    string
			}
			c.Get("/api/reports?limit=2&after=" + after).Want(200).JSON(&page)
			for _, entry := range page.Reports {
				titles = append(titles, strings.TrimSuffix(entry.Name, ".md"))
			}
			if after = page.Next; first {
				c.Do("DELETE", "/api/reports/"+page.Reports[1].SHA256[:8], nil).Want(204)
			}
		}
		if want := []string{"Report 4", "Report 3", "Report 2", "Report 1", "Report 0"}; !slices.Equal(titles, want) {
			t.Errorf("the pages held %q", titles)
		}
		if list := c.Get("/api/reports?until=2020&tlp=green,red&entity=wren1.example").Want(200, "Report 1"); strings.Count(list.Body, "sha256") != 1 {
			t.Errorf("the filter chose %s", list.Body)
		}
		for query, why := range map[string]string{"since=soon": "no date", "tlp=purple": "no TLP level", "after=x": "page before", "snice=2020": "unknown query", "technique=x": "no technique"} {
			c.Get("/api/reports?"+query).Want(422, why)
		}
		for query, why := range map[string]string{"tlp=": "tlp is empty", "source=50%": "percent-encode"} {
			c.Get("/api/export?format=blocklist&"+query).Want(400, why)
		}
	})
}

func TestExportsAndOriginalsAreNeverActive(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	c := s.AsOwner()
	const page = `<html><body><script>alert(1)</script><p>The loader calls heron-sync[.]example.</p></body></html>`
	path := "/api/reports/" + s.Add("page.html", page, "").SHA256
	s.Add(strings.TrimPrefix(path, "/api/reports/"), "The loader calls wren-sync[.]example.", "")
	replies := []servertest.Reply{c.Get(path+"/original").Want(200, page)}
	for _, f := range export.Formats(summary.Options{}) {
		replies = append(replies, c.Get(path+"/export?format="+f.Name).Want(200, f.Header))
		if many := c.Get("/api/export?format=" + f.Name); f.Alone {
			many.Want(422, "one report")
		} else {
			replies = append(replies, many.Want(200))
		}
	}
	for _, reply := range replies {
		if !strings.HasPrefix(reply.Header.Get("Content-Disposition"), "attachment") || !strings.HasSuffix(reply.Header.Get("Content-Security-Policy"), "sandbox") {
			t.Errorf("the headers are %v", reply.Header)
		}
	}
	c.Get("/api/export?format=blocklist").Want(200, "heron-sync.example\n", "wren-sync.example\n")
	c.Get(path+"/export?format=docx").Want(422, "stix")
	c.Get(path + "/export").Want(422)
	c.Do("PUT", path+"/tlp", `{"tlp": ""}`).Want(422)

	pdf := c.Get("/api/reports/" + s.Add("page.html", string(pdftest.Text("It calls wren[.]example.")), "").SHA256 + "/original").Want(200)
	if pdf.Header.Get("Content-Type") != "application/pdf" || !strings.HasPrefix(pdf.Header.Get("Content-Disposition"), "inline") {
		t.Errorf("the headers of a PDF are %v", pdf.Header)
	}
}

func TestReportsRankByInterests(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		s := servertest.StartOn(t, location)
		servertest.ImportCVE(t, location, "")
		for _, text := range []string{
			"# Both\n\nAPT28 targeted banks in Germany with a new backdoor.",
			"# Flaw\n\nAPT28 exploited CVE-2099-0001 to install a web shell.",
			"# Named\n\nThe note was printed from WrenGate last week.",
			"# Origin\n\nThe group, which is based in Germany, targeted hospitals in Brazil.",
			"# Last\n\nThe loader calls heron-sync[.]example.",
		} {
			s.Add("a.md", text, "")
		}
		c := s.AsOwner()
		c.Do("PUT", "/api/interests", `{"sectors": ["knitting"]}`).Want(422, "Financial services")
		c.Do("PUT", "/api/interests", `{"countries": ["Atlantis"]}`).Want(422, "Atlantis")
		c.Do("PUT", "/api/interests", `{"sectors": ["banks", "FINANCIAL SERVICES", " "], "countries": ["de"], "products": ["WrenGate"]}`).
			Want(200, `{"sectors":["Financial services"],"countries":["Germany"],"products":["WrenGate"]}`)
		ranks := func(options dossier.RankOptions) (lines []string) {
			page, _, err := s.Base.Rank(t.Context(), options)
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range page {
				line := fmt.Sprint(r.Title, " ", r.Score)
				for _, reason := range r.Reasons {
					line += "; " + reason.Text
				}
				lines = append(lines, line)
			}
			return lines
		}
		want := []string{"Both 8; targets Financial services; targets Germany", "Flaw 4; CVE-2099-0001 affects WrenGate", "Named 1; names WrenGate", "Last 0", "Origin 0"}
		if got := ranks(dossier.RankOptions{}); !slices.Equal(got, want) {
			t.Errorf("the ranks are %q", got)
		}
		if got := ranks(dossier.RankOptions{Among: 4, Skip: 1, Limit: 2}); !slices.Equal(got, want[2:4]) {
			t.Errorf("a page of the last four is %q", got)
		}
	})
}
