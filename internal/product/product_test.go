package product

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/vuln"
)

func TestNamesInTheirParts(t *testing.T) {
	for name, want := range map[string]string{
		"Microsoft Exchange Server 2019 Cumulative Update 12": "microsoft exchange [2019] cu12 []",
		"MS Exchange 2016 CU23":                               "microsoft exchange [2016] cu23 []",
		"Windows Server 2012 R2 Datacenter":                   "windows [2012r2] [datacenter]",
		"Windows Server 2019 (Server Core installation)":      "windows [2019] []",
		"Windows 10 Pro 22H2":                                 "windows [10 22h2] [pro]",
		"Windows 10 Version 1903 for x64-based Systems":       "windows [10 1903] []",
		"windows_10_1809":                                     "windows [10 1809] []",
		"SQL Server 2019 for x64-based Systems (CU 27)":       "sql [2019] cu27 []",
		"Office Professional Plus 2019 - en-us":               "office [2019] [plus professional]",
		"Office 2019 for Mac":                                 "office 2019 for mac [] []",
		"Office 365":                                          "office 365 [] []",
		"Mozilla Firefox (x64 en-US)":                         "mozilla firefox [] []",
		"Kite (Android)":                                      "kite [] [android]",
		"Cisco Adaptive Security Appliance (ASA) Software":    "cisco adaptive security appliance [] []",
		"Cisco NX-OS":                                         "cisco nx-os [] []",
		"7-Zip 19.00 (x64)":                                   "7-zip [19.00] []",
		"Home Server":                                         "home [] []",
		"FortiGate 100F":                                      "fortinet fortios [] []",
		"Apache httpd":                                        "apache http [] []",
		"":                                                    "[] []",
	} {
		title := Parse("", name)
		got := fmt.Sprintln(title.Family.Vendor, title.Family.Product, title.Line, title.Level, title.Editions)
		if got = strings.Join(strings.Fields(got), " "); got != want {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
	if got := Parse("VMware", "vCenter Server 7.0 U3").Version(); got != "7.0 u3" {
		t.Errorf("the version is %q", got)
	}
}

// FuzzParse checks that an edition and a platform leave a product in its family.
func FuzzParse(f *testing.F) {
	f.Add("Heron", "Gateway 2030 SP 1")
	f.Fuzz(func(t *testing.T, vendor, name string) {
		if len(fields(name)) == 0 || strings.ContainsAny(name, "()") {
			Parse(vendor, name)
			return
		}
		plain, longer := Spellings(&vuln.Affected{Vendor: vendor, Product: name}), Spellings(&vuln.Affected{Vendor: vendor, Product: name + " Standard (x64)"})
		if !slices.Equal(plain, longer) {
			t.Errorf("%q, but %q with an edition", plain, longer)
		}
	})
}
