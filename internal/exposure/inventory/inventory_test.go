package inventory

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/dossier-cti/dossier/exposure"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func brief(s exposure.Software) string {
	text := strings.Join([]string{s.Vendor, s.Name, s.Version, s.Ecosystem, s.Source}, " ")
	if s.Port != 0 {
		text += fmt.Sprint(" :", s.Port)
	}
	if s.Guessed {
		text += " ?"
	}
	return text
}

// outline reads a file, and gives a line for each asset, piece of software and finding.
func outline(t *testing.T, text string) string {
	t.Helper()
	f, err := Read("dir/file.json.gz", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{fmt.Sprint(f.Format, " ", f.Subject)}
	for _, a := range f.Assets {
		lines = append(lines, fmt.Sprintln(a.Name, a.Addresses, a.Zones, a.Platforms, a.Weight, a.Settings))
		for _, s := range a.Software {
			lines = append(lines, "+ "+brief(s))
		}
		for _, f := range a.Findings {
			lines = append(lines, fmt.Sprintln("!", f.ID, f.CVEs, f.Status, f.Score, brief(f.Software), f.FixedIn))
		}
	}
	lines = append(lines, f.Notes...)
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(strings.NewReplacer("map[]", "", "[]", "").Replace(line)), " ")
	}
	return strings.Join(lines, "\n")
}

const bom = `CycloneDX true
shop 0
+ wren 1.0.0
+ egg 0.2.0
! GHSA-aaaa-bbbb-cccc [CVE-2031-1007] affected 7.5 wren 1.0.0
! CVE-2031-1008 not-affected 0 egg 0.2.0
! CVE-2031-1009 unknown 0 egg 0.2.0`

const bill = `SPDX true
shop [debian 12.4] 0
+ debian 12.4
+ libtern1 2.0-3 tern@2.0-3`

var outlines = map[string]string{
	"cyclonedx.json": bom,
	"cyclonedx.xml":  bom,
	"nmap.xml": `nmap false
gw.example.test [192.0.2.10] [Linux] 0
+ Heron Gateway 4.1 :443 ?
+ rpcbind service :111 ?
! CVE-2031-1001 unknown 9.8 Heron Gateway 4.1 :443 ?
! nmap-share-vuln [CVE-2031-1005] affected 0`,
	"scan.nessus": `Nessus false
192.0.2.10 [gw.example.test] [Linux Kernel 6.1 on Debian 12] 0
+ gateway 4.1 ?
! nessus-1 [CVE-2031-1001 CVE-2031-1002] unknown 9.8 gateway 4.1 :443 ? 4.2.1
! nessus-2 [CVE-2031-1003] affected 0
! nessus-3 [CVE-2031-1004] unknown 0 :80 ?
! nessus-4 affected 9 :23
192.0.2.12 0`,
	"nessus.csv": `Nessus false
192.0.2.10 0
! nessus-1 [CVE-2031-1001] unknown 7.5 4.1 :443 ?
! nessus-1 [CVE-2031-1002] unknown 7.5 4.1 :443 ?
192.0.2.12 0
! nessus-4 affected 10 :23
192.0.2.13 0`,
	"openvas.xml": `OpenVAS false
192.0.2.10 [gw.example.test] [Debian 12] 0
+ agent 2.0 ?
! openvas-1.1 [CVE-2031-1001] unknown 9.8 gateway 4.1 :443 ? 4.2.1
! openvas-1.2 [CVE-2031-1003 CVE-2031-1004] affected 5
! openvas-1.3 [CVE-2031-1005] not-affected 0 :80`,
	"openvas.csv": `OpenVAS false
192.0.2.10 [gw.example.test] 0
! openvas-1.5 affected 10 :23
! openvas-CVE-2031-1001 [CVE-2031-1001] unknown 9.8 gateway 4.1 :443 ?`,
	"trivy.json": `Trivy true
shop:1 [debian 12.4] 0
+ libtern1 1:2.0-3 debian 12.4 tern@1:2.0-3
! CVE-2031-1003 affected 8.1 libtern1 1:2.0-3 debian 12.4 tern@1:2.0-3 1:2.0-4
! CVE-2031-1004 unknown 0 libtern1 1:2.0-3 debian 12.4 tern@1:2.0-3
! CVE-2031-1005 not-affected 0 libtern1 1:2.0-3 debian 12.4 tern@1:2.0-3
! CVE-2031-1006 affected 0 libtern1 1:2.0-3 debian 12.4 tern@1:2.0-3
! trivy-token affected 9 /app/.env
! trivy-end-of-life unknown 0 debian 12.4`,
	"trivy-legacy.json": `Trivy true
shop:0 [alpine 3.19.1] 0
+ tern 2.0-r1 alpine 3.19.1
! CVE-2031-1003 affected 7 tern 2.0-r1 alpine 3.19.1`,
	"trivy-cluster.json": `Trivy false
shop/deployment/web 0
+ wren 1.0.0 node-pkg
! GHSA-aaaa-bbbb-cccc affected 0 wren 1.0.0 node-pkg
! trivy-K1 affected 7 Deployment/web`,
	"grype.json": `Grype true
file [debian 12] 0
+ wren 1.0.0 npm
+ libtern1 2.0-3 debian 12 tern
! GHSA-aaaa-bbbb-cccc [CVE-2031-1007] affected 7.5 wren 1.0.0 npm 1.0.1
! CVE-2031-1008 [CVE-2031-1008] unknown 0 wren 1.0.0 npm
! CVE-2031-1003 [CVE-2031-1003] not-affected 0 libtern1 2.0-3 debian 12 tern`,
	"spdx.json":  bill,
	"spdx.txt":   bill,
	"spdx3.json": bill,
	"assets.csv": `CSV false
gw [192.0.2.10] [dmz inside] [Debian 12] 5 map[remote logging:false]
+ Debian 12 ?
+ Héron Gateway 4.1 :443
+ Plover Agent 2.0
! CVE-2031-1002 affected 0 Plover Agent 2.0
db [192.0.2.20] [inside] 3
+ Tern DB 15.2 :5432`,
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestEachFormatHoweverItIsSaved(t *testing.T) {
	for name, want := range outlines {
		text := fixture(t, name)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for form, saved := range map[string]string{
			"plain": text, "gzip": gzipped(text), "UTF-16": wide, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		} {
			if got := outline(t, saved); got != want {
				t.Errorf("%s, %s:\n%s\nwant:\n%s", name, form, got, want)
			}
		}
	}
}

func TestAssetListsAsPeopleKeepThem(t *testing.T) {
	clean := fixture(t, "assets.csv")
	western, _ := charmap.Windows1252.NewEncoder().String(clean)
	header, rows, _ := strings.Cut(clean, "\n")
	for form, text := range map[string]string{
		"semicolons":     strings.ReplaceAll(clean, ",", ";"),
		"tabs":           strings.ReplaceAll(clean, ",", "\t"),
		"spaces":         strings.ReplaceAll(clean, ",", " , "),
		"old Mac":        strings.ReplaceAll(clean, "\n", "\r"),
		"Windows-1252":   western,
		"title":          "sep=,\nOur assets, as of May\n,,,\n" + clean + ",,,,\n" + header + "\nTotal,3",
		"other names":    "Host Name,IP Address,Segment,Importance,Operating System,Publisher,Software,Version,Ports,Settings,CVEs\n" + rows,
		"merged cells":   strings.Replace(clean, "gw,192.0.2.10,inside", ",,inside", 1),
		"capitals":       strings.Replace(clean, "gw,192.0.2.10,inside", "GW,,inside", 1),
		"filled cells":   strings.Replace(clean, "3,,,Tern DB,15.2,5432", "3,n/a,-,Tern DB,'15.2,5432/tcp", 1),
		"decimal commas": strings.Replace(strings.ReplaceAll(clean, ",", ";"), "15.2", "15,2", 1),
	} {
		if got := outline(t, text); got != outlines["assets.csv"] {
			t.Errorf("%s:\n%s", form, got)
		}
	}
	if got, want := outline(t, "Name,Software\nweb,\"nginx 1.24.0; Windows 10\"\n"), "CSV false\nweb 0\n+ nginx 1.24.0\n+ Windows 10"; got != want {
		t.Errorf("a list in one cell:\n%s", got)
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                   "f: the file is empty",
		"one,two\n1,2\n":                        "it is no inventory",
		`{"name": "x"}`:                         "it is no inventory",
		"<report><test/></report>":              "it is no inventory",
		"[" + strings.Repeat("{},", 200_000):    "limit of one item",
		"SPDXVersion: SPDX-2.3\nA: <text>b":     "cut short",
		"PK\x03\x04":                            "save it as CSV",
		"SPDXVersion: SPDX-1.2\n":               `"SPDX-1.2" is not supported`,
		`{"SchemaVersion": 3, "Results": []}`:   "version 3 of Trivy's schema",
		"{\"matches\": [\n\n}":                  "line 3: not valid JSON",
		"{\"matches\":\n 7}":                    "line 2: Grype does not allow this number",
		"<nmaprun>\n<host>\n":                   "line 3: the XML is cut short",
		"<nmaprun>\n<host></port>":              "line 2: not valid XML",
		"<nmaprun/>\n<nmaprun/>":                "line 2: a second document",
		"<bom>" + strings.Repeat("<a>", 300):    "deeper than the limit",
		"Title\nhost,product\na,b\nc,d,e\n":     "line 4: the row has more cells",
		"host,product\na,\"b\nc,d\n":            "line 2: the row is not valid CSV",
		"host,product\n,b\n":                    "line 2: the row names no host",
		"host,product,port\na,b,web\n":          `line 2: "web" is no port`,
		"host,criticality\na,gold\n":            `line 2: "gold" does not say how much`,
		"host,zone,version\na,b,1.0\n":          "no column that says of what",
		"Plugin ID,Host\n1,a\n":                 "no CVE column",
		gzipped(fixture(t, "assets.csv"))[:100]: "damaged or cut short",

		`<nmaprun><runstats><finished exit="error" errormsg="No route"/></runstats></nmaprun>`: `the scan did not finish: "No route"`,
		`{"bomFormat": "CycloneDX", "specVersion": "2.0"}`:                                     `CycloneDX "2.0" is not supported`,
	} {
		if _, err := Read("f", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
}

func TestAGzipBombIsRefused(t *testing.T) {
	bomb := gzipped("<nmaprun>") + strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 1000)
	r, err := open(strings.NewReader(bomb))
	if err == nil {
		_, err = io.Copy(io.Discard, r)
	}
	if err == nil || !strings.Contains(err.Error(), "times its size") {
		t.Fatal(err)
	}
}

// FuzzRead checks that whatever is read can be named to the user.
func FuzzRead(f *testing.F) {
	for name := range outlines {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := Read("f", strings.NewReader(text))
		for _, a := range file.Assets {
			if a.Name == "" {
				t.Error("an asset has no name")
			}
			for _, found := range a.Findings {
				if found.ID == "" || found.Why == "" || found.Status == "" {
					t.Errorf("%+v is incomplete", found)
				}
			}
		}
	})
}
