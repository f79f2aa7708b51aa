package ranges

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// read takes every "Acme" as the product.
func read(text string) []Range {
	var products []intel.Span
	tokens := token.Split(text)
	for _, t := range tokens {
		if t.Lower == "acme" {
			products = append(products, t.Span)
		}
	}
	return Settle(Read(text, tokens, products))
}

func show(all []Range) string {
	var texts []string
	for _, r := range all {
		text := ""
		for i, v := range []string{r.Version, r.StartIncluding, r.StartExcluding, r.EndIncluding, r.EndExcluding} {
			if v != "" {
				text += []string{"=", ">=", ">", "<=", "<"}[i] + v
			}
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}

var cases = []struct{ text, want string }{
	{"Acme 4.1.x before 4.1.12 and 5.x up to 5.0.4 lets users read files.", ">=4.1<4.1.12 >=5<=5.0.4"},
	{"Acme v2.3 was found to leak.", "=2.3"},
	{"Acme V.2.3, 2.4, and 2.5-beta1 leak.", "=2.3 =2.4 =2.5-beta1"},
	{"Acme 10 and 11 leak.", "=10 =11"},
	{"Acme 3.2 and earlier leaks.", "<=3.2"},
	{"Acme versions 3.2.1 (and earlier) and 4.0.2 (and earlier) leak.", "<=3.2.1 >=4.0<=4.0.2"},
	{"Acme 2.5.1, 2.4.7 and earlier leak.", ">=2.5<=2.5.1 <=2.4.7"},
	{"Acme 6.9.0, 6.9.1 and 6.9.2 leak.", "=6.9.0 =6.9.1 =6.9.2"},
	{"This issue affects Acme: from n/a through 1.7.1.This is bad.", "<=1.7.1"},
	{"This issue affects Acme: from n/a through <= 1.7.1.", "<=1.7.1"},
	{"This issue affects Acme: from 2.0 before 2.6.", ">=2.0<2.6"},
	{"Acme is open to attack in all versions up to, and including, 7.1.7 through a shortcode.", "<=7.1.7"},
	{"Acme up to but not including 7.2 leaks.", "<7.2"},
	{"Acme >= 1.2.0, < 1.4.3 leaks.", ">=1.2.0<1.4.3"},
	{"Acme after 1.2 and before 1.4 leaks.", ">1.2<1.4"},
	{"Acme between 1.3.0 and 1.7.2 leaks.", ">=1.3.0<=1.7.2"},
	{"Acme 8.0.0 to 9.1.2 and 10.0 - 10.2 leak.", ">=8.0.0<=9.1.2 >=10.0<=10.2"},
	{"Acme 1.0 to 2.0 (exclusive) leaks.", ">=1.0<2.0"},
	{"Acme 5.13 and later leaks.", ">=5.13"},
	{"Acme 7.x leaks.", ">=7<8"},
	{"Acme through 18.x leaks.", "<19"},
	{"Acme 12.2.x through 12.5.x before 12.5.9 leaks.", ">=12.2<12.5.9"},
	{"Acme 7.0.0 through 7.0.3, 7.2.0 leak.", ">=7.0.0<=7.0.3 =7.2.0"},
	{"Acme V34.1 (All versions < V34.1.242) leaks.", ">=34.1<34.1.242"},
	{"Acme before 7.3 Update 1 leaks.", "<7.3 =7.3"},
	{"Acme 21.4 versions prior to 21.4R2. This does not affect Acme versions prior to 20.2R1.", ">=21.4<21.4R2 =21.4"},
	{"Acme: All versions prior to 9.1R3; 9.2 version 9.2R1 and later versions; 9.4 versions prior to 9.4R3-S5.", "<9.1R3 =9.1 >=9.2R1<9.3 >=9.4<9.4R3-S5 =9.4"},
	{"Acme 12.2.3-12.2.11 and 6.4.4.8-4.2.4.17 leak.", ">=12.2.3<=12.2.11 =6.4.4.8-4.2.4.17"},
	{"Acme 8.1 versions earlier than Acme 8.1.22; Acme 9.0 versions earlier than Acme 9.0.16.", ">=8.1<8.1.22 >=9.0<9.0.16"},
	{"Acme 15.2(4)E1 leaks.", "=15.2(4)E1"},
	{"Acme from r41p0 through r47p0 leaks.", ">=r41p0<=r47p0"},
	{"Acme V2 firmware 1.0.3 leaks.", "=1.0.3"},
	{"Acme US_R9V1.0BR_V15.03.05.16_multi.bin leaks.", "=15.03.05.16_multi"},
	{"Acme US_R9V2.0RTL_V15.03.06.51_multi_TDE01 leaks.", "=15.03.06.51_multi_TDE01"},
	{"Acme pumps and valves of any kind before 2022-05-03 leak.", "<2022-05-03"},
	{"Acme has a flaw. Supported versions that are affected are 19c and 8.60.", "=19c =8.60"},
	{"Acme before 1.09 (model A35), 2.17 (for 6 ports) and 3.0.5(6318) leaks.", "<1.09 >=2.0<2.17 >=3.0<3.0.5"},
	{"Acme 9.18.0 -> 9.18.2 leaks.", ">=9.18.0<=9.18.2"},

	{"Acme V3.0 (All versions < V3.0.9), Acme V3.1 (All versions) leak.", ">=3.0<3.0.9 >=3.1<3.2"},
	{"Acme 8.1 versions before 8.1.2; All versions of Acme 9.0.", ">=8.1<8.1.2 >=9.0<9.1"},
	{"Acme devices before SRP 1.09 leak via /export-v2.php.", "<1.09"},
	{"Acme Compact ver.6.00 leaks.", "=6.00"},
	{"Acme (3.10.4 and versions prior) leaks.", "<=3.10.4"},
	{"Acme, versions 9.6 to the latest, leaks.", ">=9.6"},
	{"Acme 5.6.x before 5.6.4, 5.5.x before 5.5.7, and older unsupported versions leak.", ">=5.6<5.6.4 <5.5.7"},
	{"Acme 7.x.y leaks.", ">=7<8"},
	{"Acme v5.0 versions, prior to and including v5.0.6, leak.", ">=5.0<=5.0.6"},
	{"Acme V3.1 (All versions < V3.1.2), Acme V3.1 (All versions >= V3.1.4 < V3.1.6) leak.", ">=3.1<3.1.2 >=3.1.4<3.1.6"},
	{"Acme (230V, ports on front) (All versions < V4.1) leaks.", "<4.1"},
	{"Acme on large and small routers of note 9.2 versions prior to 9.2R1-S9, 9.2R3.", ">=9.2<9.2R1-S9 =9.2 >=9.2<9.2R3"},
	{"Acme 6.8 before 6.11 P3 (6.11.0.3) leaks.", ">=6.8<6.11.0.3"},
	{"Acme 4.04E (10.95.210) and prior leaks.", "<=10.95.210"},
	{"Acme 2.2.0through 2.2.15 leaks.", ">=2.2.0<=2.2.15"},
	{"Acme 2.4.0 13/09/2017 leaks.", "=2.4.0"},
	{"Acme 7.4 GA through update 92 and 7.3 GA through update 35 leak.", "=7.4 =7.3"},
	{"Acme Ver8.2.11 and prior leaks.", "<=8.2.11"},
	{"Acme leaks. Affected versions include 7.0 through 7.2.3.", ">=7.0<=7.2.3"},
	{"Acme 10.1.x before 10.1.1, 9.0.0 before Patch 41, and 8.8.15 before Patch 46 leak.", ">=10.1<10.1.1 =9.0.0 =8.8.15"},
	{"Acme leaks in versions prior to 9.3.7 and in version 9.4.", "<9.3.7 =9.4"},
	{"Acme 4.1 through 4.8 before 2.0 leaks.", ">=4.1<=4.8 <2.0"},
	{"Acme r4p0 through r32p0 leaks.", ">=r4p0<=r32p0"},
	{"Acme, versions ACORE 101, 102, leaks.", "=101 =102"},

	// A list of ends must leave each branch's later versions safe, and no branch between them out.
	{"Acme is a tool. Prior to versions 1.11.1, 1.10.2, and 1.8.4, it leaks.", ">=1.11<1.11.1 >=1.9<1.10.2 <1.8.4"},

	// Versions that are safe.
	{"Acme leaks. This is fixed in Acme 2.1.", "<2.1"},
	{"Acme leaks. Versions 2.1.4 and 3.0.1 contain a patch.", "<2.1.4 >=3.0<3.0.1"},
	{"This is fixed in Acme Birch 14.7, Acme Cedar 15.", "<14.7"},
	{"Acme before 3.1.9 and 4.0.0 leaks.", "<3.1.9 >=3.2<4.0.0"},
	{"Acme before 3.7.9 and 5.8.3 leaks.", "<3.7.9 >=3.8<5.8.3"},
	{"Acme from 13 before 13 leaks.", "<13"},
	{"Acme before 2.1 leaks. Upgrade to 2.1 or later.", "<2.1"},
	{"Acme up to 1.0.3 leaks. Upgrading to version 1.0.4 helps.", "<1.0.4"},
	{"Acme leaks since 1.5.0. It is patched in 1.5.9.", ">=1.5.0<1.5.9"},
	{"Acme before 3.0 leaks. Versions before 2.0 are not affected.", "<3.0"},
	{"Acme before 3.5 leaks, and was fixed in 3.3.6 and 3.4.1.", "<3.3.6 >=3.4<3.4.1"},
	{"Acme before 3.1.3 leaks, and was fixed in 3.1.3 and 3.0.11.", ">=3.1<3.1.3 <3.0.11"},
	{"We have fixed it in these versions of Acme: Host 5.0/4.5: Acme 6.1.2 and later Host 4.3.6: Acme 5.7.18 and later", ">=6.0<6.1.2 <5.7.18"},
	{"Acme before 4.3.6 leaks. This issue does not affect: Heron Inc. Acme 4.5.3. Heron Inc. Acme 4.5.5 and 4.6.1.", "<4.3.6"},
	{"Acme through 2.1.4 leaks. NOTE: 3.x is unaffected.", "<=2.1.4"},
	{"Acme 1.x before 1.9 leaks. Version 2.0 is not affected.", ">=1<1.9"},

	// Numbers that are no versions.
	{"Acme sends up to 4 GB to 127.0.0.1 on port 8080 with TLS 1.2. CVSS 3.1 Base Score 7.5.", ""},
	{"Acme leaks prior to the Sep-2024 Release 1.", ""},
	{"Acme has a flaw like CVE-2020-1234, see https://example.org/v1.2.3/notes.", ""},
}

func TestRanges(t *testing.T) {
	for _, c := range cases {
		if got := show(read(c.text)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestNoPhraseHasTwoRoles(t *testing.T) {
	roles := map[string]role{}
	for _, list := range cues() {
		for _, c := range list {
			phrase := strings.Join(c.words, " ")
			if earlier, seen := roles[phrase]; seen && earlier != c.role {
				t.Errorf("%q has two roles", phrase)
			}
			roles[phrase] = c.role
		}
	}
}

func FuzzRanges(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range read(text) {
			if r.Evidence.Start < 0 || r.Evidence.Start >= r.Evidence.End || r.Evidence.End > len(text) {
				t.Fatalf("%+v lies outside the text", r)
			}
			bounded := r.start()+r.end() != ""
			if bounded == (r.Version != "") || r.StartIncluding != "" && r.StartExcluding != "" || r.EndIncluding != "" && r.EndExcluding != "" {
				t.Fatalf("%+v is neither one version nor one range", r)
			}
			if !strings.Contains(text[r.Evidence.Start:r.Evidence.End], r.Version) {
				t.Fatalf("%+v is not in its evidence", r)
			}
			if r.isEmpty() {
				t.Fatalf("%+v is empty", r)
			}
			if r.start() != "" && numbers(r.end()) != nil && compare(strings.TrimSuffix(r.start(), ".0"), r.end()) > 0 {
				t.Fatalf("%+v ends before it starts", r)
			}
		}
	})
}
