package verdict

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

const ownRecords = "testdata/records.jsonl"

var builder = operator.Builder{Reader: infer.Embedded()}

func stock(t testing.TB, location, path string) *importer.Importer {
	t.Helper()
	im := &importer.Importer{Store: storetest.Open(t, location), Builder: builder}
	for batch := range records.Read(path) {
		if err := im.Add(t.Context(), batch); err != nil {
			t.Fatal(err)
		}
	}
	return im
}

func judged(t testing.TB, im *importer.Importer, assets ...*estate.Asset) []*estate.Asset {
	t.Helper()
	err := im.Store.Read(t.Context(), store.Owner("ada"), func(v *store.View) error {
		return Judge(t.Context(), Source{v, builder}, &estate.Network{Assets: assets})
	})
	if err != nil {
		t.Fatal(err)
	}
	return assets
}

func verdicts(a *estate.Asset) (all []*exposure.Verdict) {
	for _, f := range a.Flaws {
		all = append(all, f.Verdict)
	}
	return slices.AppendSeq(all, a.NotAffected())
}

// outline gives each verdict as "1001 affected 4.2.1".
func outline(a *estate.Asset) string {
	var parts []string
	for _, v := range verdicts(a) {
		parts = append(parts, strings.Join(strings.Fields(fmt.Sprintln(strings.TrimPrefix(v.CVE, "CVE-2031-"), v.Status, v.FixedIn, v.ReportedBy)), " "))
	}
	slices.Sort(parts)
	for range a.Unchecked {
		parts = append(parts, "unchecked")
	}
	return strings.Join(parts, "; ")
}

func row(t *testing.T, cells string) *estate.Asset {
	t.Helper()
	f, err := inventory.Read("f", strings.NewReader("host,vendor,product,version,platform,settings,purl,cpe\nh,"+cells))
	if err != nil {
		t.Fatal(err)
	}
	return f.Assets[0]
}

func TestSoftwareAgainstTheStore(t *testing.T) {
	rows := [][2]string{
		{"Heron,Gateway,4.1.0", "1001 affected 4.2.1"},
		{",heron gateway,v4.2.1", "1001 not-affected"},
		{",,,,,,cpe:/a:heron:gateway:4.0.0", "1001 affected 4.2.1"},
		{",Gateway,4.1.0", "1001 unknown 4.2.1; 1002 unknown 9.0"},
		{"Acme,Gateway,4.1.0", "unchecked"},
		{"Heron,Gateway,latest", "1001 unknown 4.2.1"},
		{"Heron,Gateway,4.2", "1001 unknown 4.2.1"},
		{"Heron,Gateway,", "1001 unknown; unchecked"},
		{",Agent,2.5.0,Windows Server 2030", "1003 affected 3.0"},
		{",Agent,2.5.0,Ubuntu 22.04", "1003 not-affected"},
		{",Agent,2.5.0", "1003 unknown 3.0"},
		{",Mailer,1.5.0,,Remote Logging", "1004 affected 2.0"},
		{",Mailer,1.5.0,,remote logging=off", "1004 not-affected"},
		{",Mailer,1.5.0", "1004 unknown 2.0"},
		{",Relay,5.1.8", "1005 not-affected"},
		{",Relay,5.2.1", "1005 affected 5.3.0"},
		{",Portal,1.5.0", "1006 unknown 2.0"},
		{",Portal,2.5.0", "1006 not-affected"},
		{",Kestrel Router,3.1.0", "1007 unknown 3.2"},
		{",Kestrel Router,4.0.0", "1007 unknown"},
		{",Cache,1.0.0", "1009 unknown"},
		{",Viewer,2.4.5", "1010 unknown"},
		{",Viewer,2.5.0", "1010 not-affected"},
		{",Debian,12.4", "unchecked"},
		{",???,1.0", "unchecked"},
		{",,,,,pkg:cocoapods/tern@2.1.0", "1008 unknown 2.5"},

		// A distribution's own advisories decide. Without them, its build is never certain.
		{",,,,,pkg:deb/debian/libtern1@2.1-3%2Bdeb12u1?epoch=1&distro=debian-12.4&upstream=tern", "1008 affected 1:2.1-3+deb12u2"},
		{",tern,1:2.1-3+deb12u2,Debian 12", "1008 not-affected"},
		{",,,,,pkg:deb/debian/tern@1:2.1-3", "1008 unknown 1:2.1-3+deb12u2"},
		{",,,,,pkg:deb/debian/libtern1@1:2.1-3?distro=bookworm", "unchecked"},
		{",,,,,pkg:deb/ubuntu/tern@2.1.0-3ubuntu1?distro=ubuntu-22.04", "1008 unknown 2.5; unchecked"},
		{",tern,1.9.0-3.el9", "1008 unknown; unchecked"},
		{",tern,2.6.0-3.el9", "unchecked"},
		{",tern,2.1.0", "1008 affected 2.5"},

		{",,,,,pkg:pypi/egg.timer@1.0b1", "GHSA-aaaa-bbbb-cccc affected 1.0rc2"},
		{",,,,,pkg:pypi/egg-timer@1.0", "GHSA-aaaa-bbbb-cccc not-affected"},
		{",egg-timer,0.9", "GHSA-aaaa-bbbb-cccc unknown 1.0rc2"},
		{",,,,,pkg:pypi/other@1.0", ""},
		{",,,,,pkg:npm/egg-timer@0.9.0", "unchecked"},
		{",,,,,pkg:maven/org.example/nest@2.3-rc1", "1011 affected 2.3"},
		{",,,,,pkg:maven/org.other/nest@2.2", ""},
		{",,,,,pkg:golang/stdlib@go1.31rc2", "GO-2031-0004 affected 1.31.1"},
		{",,,,,pkg:golang/stdlib@1.30.5", "GO-2031-0004 not-affected"},
	}
	storetest.Each(t, func(t *testing.T, location string) {
		var assets []*estate.Asset
		for _, r := range rows {
			assets = append(assets, row(t, r[0]))
		}
		for i, a := range judged(t, stock(t, location, ownRecords), assets...) {
			if got := outline(a); got != rows[i][1] {
				t.Errorf("%s: %q, want %q", rows[i][0], got, rows[i][1])
			}
			for _, v := range verdicts(a) {
				if !strings.HasSuffix(v.Why, ".") || len(v.Gains) == 0 {
					t.Errorf("%s: %+v lacks a reason or a gain", rows[i][0], v)
				}
			}
		}
	})
}

func TestACorrectionCountsAsStated(t *testing.T) {
	im := stock(t, storetest.File(t), ownRecords)
	c := &vuln.Correction{Affected: &[]vuln.Affected{{Vendor: "Kestrel", Product: "Router", Range: vuln.Range{EndExcluding: "3.2"}}}}
	if _, err := im.Correct(t.Context(), store.Owner("ada"), "CVE-2031-1007", c, ""); err != nil {
		t.Fatal(err)
	}
	all := judged(t, im, row(t, ",Kestrel Router,3.1.0"), row(t, ",Kestrel Router,4.0.0"))
	if got := outline(all[0]) + ", " + outline(all[1]); got != "1007 affected 3.2, 1007 not-affected" {
		t.Error(got)
	}
}

func TestFindingsStandOnce(t *testing.T) {
	im := stock(t, storetest.File(t), ownRecords)
	found := func(scanner, id string, status exposure.Status, s exposure.Software) *estate.Finding {
		return &estate.Finding{Check: &estate.Check{ID: id}, Scanner: scanner, Status: status, Software: s}
	}
	banner := exposure.Software{Name: "Heron Gateway", CPE: "cpe:/a:heron:gateway", Version: "4.1.0", Port: 443, Guessed: true}
	nest := exposure.Software{Name: "nest", Version: "2.2", PURL: "pkg:maven/org.example/nest@2.2"}
	egg := exposure.Software{Name: "egg-timer", Version: "0.9", Ecosystem: "pip"}
	for want, a := range map[string]*estate.Asset{
		"1001 unknown 4.2.1": {Software: []exposure.Software{banner}},
		"1001 unknown nmap":  {Software: []exposure.Software{banner}, Findings: []*estate.Finding{found("nmap", "CVE-2031-1001", exposure.Unknown, banner)}},
		"1001 affected Nessus": {Software: []exposure.Software{banner}, Findings: []*estate.Finding{
			found("nmap", "CVE-2031-1001", exposure.Unknown, banner), found("Nessus", "CVE-2031-1001", exposure.Affected, exposure.Software{Port: 443}),
		}},
		"1011 not-affected VEX": {Software: []exposure.Software{nest}, Findings: []*estate.Finding{
			found("Grype", "GHSA-dddd-eeee-ffff", exposure.Affected, nest), found("VEX", "CVE-2031-1011", exposure.NotAffected, nest),
		}},
		"1011 affected 2.3": {Software: []exposure.Software{nest, {Name: "org.example:nest", Version: "2.2", Ecosystem: "jar"}}},
		"PYSEC-2031-1 affected Trivy": {
			Software: []exposure.Software{egg}, Findings: []*estate.Finding{found("Trivy", "PYSEC-2031-1", exposure.Affected, egg)},
		},
	} {
		if got := outline(judged(t, im, a)[0]); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestEveryFindingGetsAGain(t *testing.T) {
	im := stock(t, storetest.File(t), ownRecords)
	for want, c := range map[string]estate.Check{
		"[database-query] false network":                        {ID: "CVE-2031-3001", Description: "SQL injection allows remote attackers to execute arbitrary SQL commands via the id parameter."},
		"[code-execution] true network":                         {ID: "CVE-2031-3002"},
		"[data-read data-write denial-of-service] true network": {ID: "CVE-2031-3003", Score: 4.3},
		"[code-execution privilege-escalation] true local":      {ID: "CVE-2031-3004", Vectors: []string{"", "CVSS:3.1/AV:L/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:H"}},
		"[authentication-bypass code-execution] true network":   {ID: "nessus-4", Title: "Default Password for admin"},
		"[denial-of-service] true network":                      {ID: "nessus-5", CVEs: []string{"CVE-2031-1010"}},
	} {
		f := judged(t, im, &estate.Asset{Findings: []*estate.Finding{{Check: &c, Status: exposure.Affected}}})[0].Flaws[0]
		if got := fmt.Sprint(f.Operator.Gains, f.GainAssumed, " ", f.Operator.Access); got != want {
			t.Errorf("%s: %s, want %s", c.ID, got, want)
		}
	}
}

func TestAssetsShareVerdicts(t *testing.T) {
	all := judged(t, stock(t, storetest.File(t), ownRecords), row(t, "Heron,Gateway,4.1.0"), row(t, "Heron,Gateway,4.1.0,Linux"))
	if &all[0].Flaws[0] != &all[1].Flaws[0] {
		t.Error("two assets that are alike each hold a list")
	}
}
