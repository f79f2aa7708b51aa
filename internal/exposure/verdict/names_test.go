package verdict

import (
	"fmt"
	"strings"
	"testing"
)

// before gives a product of Wader's with the ends of its ranges, which all start at the same version.
func before(product, start string, ends ...string) string {
	for i, end := range ends {
		ends[i] = fmt.Sprintf(`{"version":%q,"lessThan":%q,"status":"affected"}`, start, end)
	}
	return fmt.Sprintf(`{"vendor":"Wader","product":%q,"versions":[%s]}`, product, strings.Join(ends, ","))
}

func TestProductsAsPeopleTypeThem(t *testing.T) {
	im := stockOf(t, map[string]string{
		"2031-0001": before("Wader Post Server 2029 Cumulative Update 1", "15.2.0", "15.2.100.9") + "," + before("Wader Post Server 2029 Cumulative Update 2", "15.2.0", "15.2.200.9"),
		"2031-0002": before("Wader Post Server 2026 Cumulative Update 9", "15.1.0", "15.1.900.4"),
		"2031-0003": `{"vendor":"wader","product":"post_server","versions":[{"version":"2026-sp1","status":"affected"}]}`,
		"2031-0004": before("Panes 11 Version 29H2", "10.0.0", "10.0.300.50"),
		"2031-0005": before("Forms", "0", "3.0.9", "4.1.2"),
		"2031-0007": `{"vendor":"Oracle","product":"Java","versions":[{"version":"21.0.1","status":"affected"}]}`,
		"2031-0008": `{"vendor":"Oracle","product":"Ledger","versions":[{"version":"8.0.21 and prior","status":"affected"}]}`,
		"2031-0009": before("Windows 11 Version 29H2", "10.0.0", "10.0.31234.50"),
		"2031-0006": before("Forms Pro", "0", "9.0"),
	})
	for cells, want := range map[string]string{
		",Post Server 2029": "1 unknown; unchecked",
		"Wader,Post,2026":   "2 unknown 15.1.900.4; 3 unknown",
		",Post Server 2033": "unchecked",
		",Wader Post Server 2029 Standard CU1,15.2.100.3": "1 affected 15.2.100.9",
		",Post 2029 (64-bit),15.2.100.9":                  "1 not-affected",
		",Post Server 2029,15.2.50.1":                     "1 affected 15.2.200.9",
		",Post Server 2029,15.2.110.1":                    "1 unknown",
		",Post Server 2029,15.2.200":                      "1 unknown 15.2.200.9",
		",Panes 11 Pro,10.0.300.1":                        "4 affected 10.0.300.50",
		",Panes 11 Pro,10.0.200.1":                        "4 unknown",
		",Panes 10 Pro,10.0.300.1":                        "unchecked",
		",Forms 3.0.1 (x64 en-US)":                        "5 affected 3.0.9; 6 unknown 9.0",
		",Forms Community Edition,3.0.9":                  "5 not-affected; 6 unknown 9.0",
		",Forms Pro,3.0.1":                                "5 unknown 3.0.9; 6 affected 9.0",
		",Java 8 Update 291,8.0.2910.10":                  "7 not-affected; unchecked",
		",Ledger,5.7.1":                                   "8 unknown",
		",Ledger,8.0.1":                                   "8 affected",
		",Windows 11 Pro,29H2":                            "9 unknown; unchecked",
		",Windows 11 Pro,28H2":                            "unchecked",
		",Windows,11":                                     "9 unknown; unchecked",
		",Windows 11,11":                                  "9 unknown; unchecked",
		",Windows 11,29H2 (OS Build 31234.10)":            "9 affected 10.0.31234.50",
		"Acme,Forms Pro,3.0.1":                            "unchecked",
	} {
		if got := strings.ReplaceAll(outline(judged(t, im, row(t, cells))[0]), "000", ""); got != want {
			t.Errorf("%s: %q, want %q", cells, got, want)
		}
	}
}
