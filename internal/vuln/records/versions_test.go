package records

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// products puts what a record affects, and after a "!" what it does not, in words.
func products(t *testing.T, record string) string {
	t.Helper()
	r, err := Decode([]byte(record))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for i, list := range [][]vuln.Affected{r.Affected, r.Unaffected} {
		for _, a := range list {
			all = append(all, strings.Repeat("!", i)+strings.Join(append([]string{a.String()}, a.Platforms...), " on "))
		}
	}
	return strings.Join(all, "; ")
}

func TestVersionsOfCVE5(t *testing.T) {
	for _, c := range [][2]string{
		{`"versions":[{"version":"0","lessThan":"2.0","status":"affected"}]`, "P before 2.0"},
		{`"versions":[{"version":"2.0","lessThan":"2.0","status":"affected"}]`, "P before 2.0"},
		{`"versions":[{"version":"1.1","lessThan":"publication","status":"affected"}]`, "P from 1.1 (before publication)"},
		{`"versions":[{"version":"2.x: 2.4 and below","lessThan":"2.5 ( 2031/06/15 )","status":"affected"}]`, "P before 2.5"},
		{`"versions":[{"version":"4, 3","lessThan":"4.1R1, 4.1R2","status":"affected"}]`, "P from 3 before 4.1R2"},
		{`"versions":[{"version":"20.2","lessThan":"20.2R1-S3, 20.2R2-S2, 20.2R3","status":"affected"}]`,
			"P from 20.2 before 20.2R1-S3; P from 20.2R2 before 20.2R2-S2; !P from 20.2R1-S3 before 20.2R2; !P from 20.2R2-S2 before 20.2R3"},
		{`"versions":[{"version":"15.1X4 versions prior to 15.1X4-D10 on SRX, EX and MX","status":"affected"}]`, "P from 15.1X4 before 15.1X4-D10 on SRX on EX on MX"},
		{`"versions":[{"version":"0","status":"affected"}]`, "P unspecified"},
		{`"versions":[{"version":"*","status":"affected"}]`, "P"},
		{`"versions":[{"version":"5.1","lessThan":"<","status":"affected"}]`, "P before 5.1"},
		{`"versions":[{"version":"SP3","lessThan":"SP3*","status":"affected"}]`, "P from SP3 before SP3*"},
		// What the conversion from CVE 4 left.
		{`"versions":[{"version":"2.0","lessThan":"lib4j-core*","status":"affected","changes":[{"at":"2.15","status":"unaffected"}]}]`, "P from 2.0 before 2.15; !P from 2.15"},
		{`"versions":[{"version":"unspecified","lessThan":"8.5.2","status":"affected"},{"version":"8.6","lessThan":"unspecified","status":"affected"},
			{"version":"unspecified","lessThan":"8.9.1","status":"affected"}]`, "P before 8.5.2; P from 8.6 before 8.9.1"},
		{`"packageURL":"pkg:npm/%40heron/p","versions":[{"version":"1","status":"affected"}]`, "@heron/p (npm) 1"},
		{`"cpes":["cpe:2.3:o:v:q:*","CPE:/o:v:P","cpe:2.3:o:v:q:2"],"versions":[{"version":"0","lessThan":"3","status":"affected"}]`, "P before 3; v q before 3"},
		{`"cpes":["cpe:2.3:o:v:q:*","cpe:2.3:o:v:r:*"],"versions":[{"version":"3","status":"affected"}]`, "P 3"},
		{`"versions":[{"version":"8","lessThan":"Patch 34","status":"affected"}]`, "P from 8 (before Patch 34)"},
		{`"versions":[{"version":"c73be61cede5","lessThan":"3efbd114b915","status":"affected"}]`, "P from c73be61cede5 before 3efbd114b915"},
		{`"defaultStatus":"unaffected","versions":[{"version":"0","lessThan":"2","status":"unknown"}]`, "P before 2 (status unknown)"},
		{`"versions":[{"version":">= 1, < 1.3","status":"affected"}],"platforms":["Linux"]`, "P from 1 before 1.3 on Linux"},
		{`"versions":[{"version":"See references","status":"affected"}],"platforms":["Linux","Unknown"]`, "P See references"},
		{`"versions":[{"version":"n/a","lessThanOrEqual":"2.2","status":"affected","changes":[{"at":"2.3","status":"unaffected"}]}]`, "P through 2.2"},
		{`"versions":[{"version":"1","lessThan":"*","status":"affected","changes":[{"at":"1.10","status":"affected"},{"at":"1.9","status":"unaffected"}]}]`,
			"P from 1 before 1.9; P from 1.10; !P from 1.9 before 1.10"},
		// The fix of an old branch does not clear the newer ones.
		{`"versions":[{"version":"1","lessThan":"1.9-h1","status":"affected","changes":[{"at":"1.9-h1","status":"unaffected"},{"at":"1.2-h3","status":"unaffected"}]}]`,
			"P from 1 before 1.2-h3; P from 1.3 before 1.9-h1; !P from 1.2-h3 before 1.3"},
		{`"defaultStatus":"affected","versions":[{"version":"6.1","lessThanOrEqual":"*","status":"unaffected"}]`, "P; !P from 6.1"},
		{`"versions":[{"version":"P: 7u1, 8u2","status":"affected"},{"version":"Fixed in 9","status":"affected"}]`, "P 7u1; P 8u2; P Fixed in 9"},
		{`"defaultStatus":"unaffected"`, "!P"},
		{`"versions":[{"version":"3","status":"unaffected"}]`, "P unspecified; !P 3"},
	} {
		record := `{"cveMetadata":{"cveId":"CVE-2031-0001"},"containers":{"cna":{"title":"T","affected":[{"vendor":"n/a","product":"n/a"},{"product":"P",` + c[0] + `}]}}}`
		if got := products(t, record); got != c[1] {
			t.Errorf("%s gave %q", c[0], got)
		}
	}
}

func TestVersionsOfOSV(t *testing.T) {
	for _, c := range [][2]string{
		{`"ranges":[{"type":"SEMVER","events":[{"introduced":"0"},{"fixed":"1.2"},{"introduced":"2"}]}],"versions":["1","1.5"]`, "p (npm) before 1.2; p (npm) from 2; p (npm) 1.5"},
		{`"ranges":[{"type":"ECOSYSTEM","events":[{"introduced":"10"},{"introduced":"9"},{"last_affected":"10.1"},{"fixed":"9.5"}]}]`, "p (npm) from 9 before 9.5; p (npm) from 10 through 10.1"},
		{`"ranges":[{"type":"SEMVER","events":[{"introduced":"1"},{"fixed":"1.2"},{"introduced":"2"},{"limit":"2.5"},{"limit":"1.1"}]}]`, "p (npm) from 1 before 1.2; p (npm) from 2 before 2.5"},
		{`"ranges":[{"type":"SEMVER","events":[{"introduced":"0"},{"fixed":"3"},{"introduced":"4"},{"limit":"2"}]}]`, "p (npm) before 2"},
		{`"ranges":[{"type":"SEMVER","events":[{"introduced":"1"},{"limit":"2"},{"limit":"*"}]}]`, "p (npm) from 1"},
		{`"ranges":[{"type":"SEMVER","events":[{"introduced":"2"},{"introduced":"0"},{"fixed":"2"},{"fixed":"3"}]}]`, "p (npm) before 2; p (npm) from 2 before 3"},
		// By semver, and only by that, these are below their releases.
		{`"ranges":[{"type":"SEMVER","events":[{"fixed":"2.0.0"},{"introduced":"2.0.0-next.1"}]}],"versions":["2.0.0-next.1","2.0.0-canary"]`,
			"p (npm) from 2.0.0-next.1 before 2.0.0; p (npm) 2.0.0-canary"},
		{`"ranges":[{"type":"GIT","events":[{"introduced":"fa1"},{"limit":"0b2"}]}]`, "p (npm) from fa1 before 0b2"},
		{`"ranges":[{"type":"GIT","events":[{"introduced":"0"},{"fixed":"fa1"},{"fixed":"0b2"}]}],"versions":["1"]`, "p (npm) before fa1; p (npm) before 0b2; p (npm) 1"},
	} {
		if got := products(t, `{"id":"X-1","affected":[{"package":{"ecosystem":"npm","name":"p"},`+c[0]+`}]}`); got != c[1] {
			t.Errorf("%s gave %q", c[0], got)
		}
	}
}

func TestConfigurationsOfNVD(t *testing.T) {
	got := products(t, `{"cve":{"id":"CVE-2031-0001","configurations":[{"operator":"AND","nodes":[
		{"cpeMatch":[{"vulnerable":true,"criteria":"cpe:2.3:a:v:a\\:b:1.0:sp1:*"},{"vulnerable":true,"criteria":"cpe:2.3:a:v:c:*:*","versionStartExcluding":"2"}]},
		{"cpeMatch":[{"vulnerable":false,"criteria":"cpe:2.3:o:m:windows:-"}]}]}],
		"affected":[{"affectedData":[{"vendor":"V","product":"D","versions":[{"version":"3","status":"affected"}]}]}]}}`)
	if want := "v a:b 1.0-sp1 on windows; v c after 2 on windows; V D 3"; got != want {
		t.Error(got)
	}
}

func TestOnlyAConjunctionMakesAPlatform(t *testing.T) {
	const matches = `"cpeMatch":[{"vulnerable":true,"criteria":"cpe:2.3:a:v:p:1"},{"vulnerable":false,"criteria":"cpe:2.3:o:m:windows:-"}]`
	for configuration, want := range map[string]string{
		`"nodes":[{"operator":"AND",` + matches + `}]`:                 "v p 1 on windows",
		`"operator":"AND","nodes":[{"operator":"OR",` + matches + `}]`: "v p 1",
		`"nodes":[{"negate":true,` + matches + `}]`:                    "",
	} {
		if got := products(t, `{"id":"CVE-2031-0001","descriptions":[{"value":"A flaw."}],"configurations":[{`+configuration+`}]}`); got != want {
			t.Errorf("%s gave %q", configuration, got)
		}
	}
}

// TestOSVIsEvaluatedAsItsSchemaSays compares the ranges that are read with the schema's own algorithm, on events in any order.
func TestOSVIsEvaluatedAsItsSchemaSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const top = 12
		end := rapid.SampledFrom([]string{"fixed", "last_affected"}).Draw(t, "end")
		points := slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.IntRange(1, top), 1, 6, rapid.ID).Draw(t, "versions")))
		limit := rapid.IntRange(1, 2*top).Draw(t, "limit")
		events := []string{fmt.Sprintf(`{"limit":"%d.0.0"}`, limit)}
		for i, at := range points {
			events = append(events, fmt.Sprintf(`{%q:"%d.0.0"}`, []string{"introduced", end}[i%2], at))
		}
		r, err := Decode([]byte(`{"id":"X-1","summary":"S","affected":[{"package":{"ecosystem":"npm","name":"p"},"ranges":[{"type":"SEMVER","events":[` +
			strings.Join(rapid.Permutation(events).Draw(t, "events"), ",") + `]}]}]}`))
		if err != nil {
			t.Fatal(err)
		}
		for v := range top + 2 {
			want := false
			for i, at := range points {
				if v > at || v == at && (i%2 == 0 || end == "fixed") {
					want = i%2 == 0 && v < limit
				}
			}
			if got := slices.ContainsFunc(r.Affected, func(a vuln.Affected) bool { return version.Within(fmt.Sprint(v, ".0.0"), a.Range) }); got != want {
				t.Fatalf("version %d: %v, by %v", v, got, r.Affected)
			}
		}
	})
}

// TestChangesAreEvaluatedAsTheirSchemaSays does the same for a range of CVE 5 whose status changes.
func TestChangesAreEvaluatedAsTheirSchemaSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const top = 12
		statuses := rapid.Permutation([]string{"affected", "unaffected"}).Draw(t, "statuses")
		start := rapid.IntRange(1, top).Draw(t, "start")
		end, inclusive := rapid.IntRange(start+1, top+1).Draw(t, "end"), rapid.Bool().Draw(t, "inclusive")
		points := slices.Sorted(slices.Values(rapid.SliceOfDistinct(rapid.IntRange(start, top+2), rapid.ID).Draw(t, "versions")))
		var changes []string
		for i, at := range points {
			changes = append(changes, fmt.Sprintf(`{"at":"%d.0","status":%q}`, at, statuses[(i+1)%2]))
		}
		r, err := Decode(fmt.Appendf(nil, `{"cveMetadata":{"cveId":"CVE-2031-0001"},"containers":{"cna":{"title":"T","affected":[{"product":"P",
			"defaultStatus":"unaffected","versions":[{"version":"%d.0",%q:"%d.0","status":%q,"changes":[%s]}]}]}}}`,
			start, map[bool]string{false: "lessThan", true: "lessThanOrEqual"}[inclusive], end, statuses[0], strings.Join(rapid.Permutation(changes).Draw(t, "changes"), ",")))
		if err != nil {
			t.Fatal(err)
		}
		for v := range top + 3 {
			passed, _ := slices.BinarySearch(points, v+1)
			want := start <= v && (v < end || inclusive && v == end) && statuses[passed%2] == "affected"
			if got := slices.ContainsFunc(r.Affected, func(a vuln.Affected) bool { return version.Within(fmt.Sprint(v, ".0"), a.Range) }); got != want {
				t.Fatalf("version %d: %v, by %v", v, got, r.Affected)
			}
		}
	})
}
