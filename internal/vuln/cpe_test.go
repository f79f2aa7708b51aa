package vuln

import (
	"net/url"
	"strings"
	"testing"
)

// FuzzParseCPE writes a product in both of CPE's forms, and reads it back.
func FuzzParseCPE(f *testing.F) {
	for _, product := range []string{"gateway", `a:b\`, "c++", "100%", "é/x"} {
		f.Add(product)
	}
	f.Fuzz(func(t *testing.T, product string) {
		if product == "*" || product == "-" {
			t.Skip()
		}
		escaped := strings.NewReplacer(`\`, `\\`, ":", `\:`, "+", `\+`).Replace(product)
		encoded := strings.ReplaceAll(url.PathEscape(product), ":", "%3a")
		for _, name := range []string{"cpe:2.3:a:heron:" + escaped + ":1.0:sp1:*", "CPE:/a:heron:" + encoded + ":1.0:sp1"} {
			if a := ParseCPE(name); a.Vendor != "heron" || a.Product != product || a.Version != "1.0-sp1" {
				t.Fatalf("%q gave %+v", name, a)
			}
		}
	})
}
