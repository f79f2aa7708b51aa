package verdict

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
)

// shoreRecords holds CVEs of Wader Shore on two branches, and old ones that give no versions or only describe them.
func shoreRecords(t *testing.T) *importer.Importer {
	t.Helper()
	affected := map[string]string{}
	for id, versions := range map[string]string{
		"2031-4001": `"versions":[{"version":"1.0","lessThan":"1.5","status":"affected"},{"version":"2.0","lessThan":"2.3","status":"affected"}]`,
		"2031-4002": `"versions":[{"version":"1.0","lessThan":"2.1","status":"affected"}]`,
		"2031-4003": `"versions":[{"version":"1.0","lessThanOrEqual":"1.9","status":"affected"}]`,
		"2031-4004": `"versions":[{"version":"1.0","lessThanOrEqual":"2.9","status":"affected"}]`,
		"2031-4006": `"defaultStatus":"affected","versions":[{"version":"0.5","lessThan":"0.9","status":"affected"}]`,
		"2021-4005": `"versions":[{"version":"the spring release","status":"affected"}]`,
	} {
		affected[id] = `{"vendor":"Wader","product":"Shore Server",` + versions + "}"
	}
	affected["2021-4007"] = ""
	return stockOf(t, affected)
}

// stockOf stores a CVE for each list of affected products. Without one, only the description names a product.
func stockOf(t *testing.T, affected map[string]string) *importer.Importer {
	t.Helper()
	var lines string
	for id, products := range affected {
		description := "A flaw."
		if products == "" {
			description = "Wader Shore Server before 1.4 allows remote attackers to execute arbitrary code via a crafted packet."
		}
		lines += `{"dataType":"CVE_RECORD","cveMetadata":{"cveId":"CVE-` + id + `","state":"PUBLISHED"},"containers":{"cna":{` +
			`"descriptions":[{"lang":"en","value":"` + description + `"}],"affected":[` + products + "]}}}\n"
	}
	path := filepath.Join(t.TempDir(), "records.jsonl")
	if err := os.WriteFile(path, []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	return stock(t, storetest.File(t), path)
}

func upgrades(a *estate.Asset) string {
	var parts []string
	for _, f := range a.Flaws {
		if f.Unlikely {
			parts = append(parts, f.CVE[len(f.CVE)-1:]+" unlikely")
		} else {
			parts = append(parts, f.CVE[len(f.CVE)-1:]+">"+f.Upgrade)
		}
	}
	return strings.Join(slices.Sorted(slices.Values(parts)), " ")
}

func TestAnUpgradeRemovesAllThatItClaims(t *testing.T) {
	im := shoreRecords(t)
	for cells, want := range map[string]string{
		"Wader,Shore Server,1.2":          "1>>2.9 2>>2.9 3>>2.9 4>>2.9 5> 6 unlikely 7>>2.9",
		"Wader,Shore Server,3.0":          "5 unlikely 6 unlikely",
		"Wader,Shore Server,1.2-3ubuntu1": "1> 2> 3> 4> 5> 6 unlikely 7>",
	} {
		if got := upgrades(judged(t, im, row(t, cells))[0]); got != want {
			t.Errorf("%s: %q, want %q", cells, got, want)
		}
	}
	if f := judged(t, stock(t, storetest.File(t), ownRecords), row(t, ",Kestrel Router,4.0.0"))[0].Flaws[0]; !f.Unlikely {
		t.Errorf("a version outside an inferred range gives %+v", f.Verdict)
	}
}

func TestScannersFixesOnSeveralBranches(t *testing.T) {
	im := stock(t, storetest.File(t), ownRecords)
	for other, want := range map[string]string{"2.12.4": "2.12.4", "2.13.2": "2.15.0", "2.12.1, 2.16.0": "2.12.2"} {
		a := &estate.Asset{}
		for i, fixes := range []string{"2.15.0, 2.3.1, 2.12.2", other} {
			a.Findings = append(a.Findings, &estate.Finding{
				Check: &estate.Check{ID: fmt.Sprint("CVE-2031-500", i)}, Status: exposure.Affected, FixedIn: fixes,
				Software: exposure.Software{Name: "reed", Version: "2.12.0"},
			})
		}
		if got := upgrades(judged(t, im, a)[0]); got != "0>"+want+" 1>"+want {
			t.Errorf("beside %s: %q, want %s", other, got, want)
		}
	}
}

func TestAFindingTakesTheListedName(t *testing.T) {
	im := shoreRecords(t)
	for _, c := range []struct {
		title    string
		software exposure.Software
		want     string
	}{
		{"", exposure.Software{Name: "wader shore server", CPE: "cpe:/a:wader:shore_server"}, "Shore Server 1.2 >2.9 false"},
		{"Wader Shore Server: path traversal", exposure.Software{Port: 443}, "Shore Server 1.2 >2.9 false"},
		{"PHP before 8", exposure.Software{Port: 443}, "PHP before 8   true"},
		{"", exposure.Software{Name: "shore server", Version: "0.9"}, "shore server 0.9  false"},
	} {
		v := judged(t, im, &estate.Asset{
			Software: []exposure.Software{{Vendor: "Wader", Name: "Shore Server", Version: "1.2", Port: 443}},
			Findings: []*estate.Finding{{Check: &estate.Check{ID: "CVE-2031-4003", Title: c.title}, Status: exposure.Affected, Software: c.software}},
		})[0].Flaws[0]
		if got := fmt.Sprint(v.Software.Name, " ", v.Software.Version, " ", v.Upgrade, " ", v.Software.Check); got != c.want {
			t.Errorf("%+v: %q, want %q", c, got, c.want)
		}
	}
}
