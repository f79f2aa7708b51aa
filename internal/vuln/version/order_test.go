package version

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// In each chain, "?" says that the two cannot be compared.
var chains = map[string][]string{
	"Go":        {"v0.0.0-20200101000000-abcdefabcdef < 0.1.0 < v1.2.0-rc.2 < 1.2.0-rc.10 < 1.2.0 < 2.0.0+incompatible = v2.0.0 ? master"},
	"npm":       {"1.9.0 < 1.10.0 ? ^1.11.0", "1.2.x ? 1.2.3"},
	"PyPI":      {"1.0.dev1 < 1.0a1 < 1.0rc1 < 1.0 = 1.0.0 < 1.0+cpu < 1.0+2 < 1.0.post1.dev1 < 1.0.post1 = 1.0-1 < 1!0.1", "2.0a1.dev1+cpu < 2.0-alpha1 < 2.0a1.post0 < 2.0RC = 2.0c0 ? 2.0-final"},
	"Maven":     {"2.0-alpha1 < 2.0-M1 < 2.0-rc1 < 2.0-SNAPSHOT < 2.0 = 2.0.0.Final < 2.0-sp1 < 2.0-jre < 2.0-1 < 2.0.1", "5.0.0-M1 < 5.0.0.RC1 = 5-cr1 < 5.0.0.RELEASE < 5.0.0.redhat-1"},
	"RubyGems":  {"1.0.0.RC2 < 1.0.0.beta = 1.beta.0 < 1.0.0-a < 1.0.0.rc1 < 1.0.0 < 1.0.0.1"},
	"NuGet":     {"1.0.0-Beta = 1.0.0-beta < 1.0.0 < 1.0.0.1"},
	"Packagist": {"2.4.3-beta1 < 2.4.3-RC1 < v2.4.3 = 2.4.3.0 = 2.4.3+b1 = 2.4.3-stable < 2.4.3-p2 < 2.4.3-p10 ? dev-master"},
	"Pub":       {"1.0.0 < 1.0.0+2 < 1.0.0+10"},
	"Debian:12": {"1.0~rc1-1 < 1.0-1 < 1.0-1+deb12u1 < 1.0-2 < 1:2.0-1", "1:0.9-1 < 2:0.1-1", "2.0-1 ? 1:1.0-1", "1.01-1 = 1.1-01"},
	"rhel-9":    {"1.0~rc1-1.el9 < 1.0-2.el9 < 1.0-10.el9 = 0:1.0-10.el9 < 1.0-10.el9_2.1"},
	"Alpine":    {"1.0_rc1-r0 < 1.0-r2 < 1.0-r10 < 1.0_p1-r0"},
	"": {
		"1.1.1 < 1.1.1k < 1.1.1w < 3.0.0-beta1 < 3.0.0 = 3.0.0.0", "7.4p1 = 7.4-p1 < 7.10p1", "R80.10 < R81.10", "6.1.9 = 6.1.*", "6.2.0 > 6.1.x",
		"2.4 ? 2.4.50", "9.0.0.M1 ? 9.0.0", "2019 ? 10.0.17763", "latest ? 1.0", "1.0 ? 0123456789abcdef",
	},
}

func TestOrders(t *testing.T) {
	for name, all := range chains {
		e, _ := vuln.ParseEcosystem(name)
		for _, chain := range all {
			for w := strings.Fields(chain); len(w) > 1; w = w[2:] {
				got := "?"
				if order, ok := OrderOf(e)(w[0], w[2]); ok {
					got = "<=>"[order+1:][:1]
				}
				if got != w[1] {
					t.Errorf("%s: %s %s %s, want %s", name, w[0], got, w[2], w[1])
				}
			}
		}
	}
}

func TestABranchBoundsAnyEcosystem(t *testing.T) {
	branch := vuln.Range{StartIncluding: "1.0.0", EndExcluding: "1.*"}
	for installed, want := range map[string]bool{"1.9.3": true, "2.0.0": false} {
		if inside, known := OrderOf(vuln.Ecosystem{Name: "npm"}).Contains(branch, installed); inside != want || !known {
			t.Errorf("%s: inside %v, known %v", installed, inside, known)
		}
	}
}

// lawful holds the orders to antisymmetry and transitivity.
func lawful(t interface{ Fatalf(string, ...any) }, a, b, c string) {
	for name := range chains {
		e, _ := vuln.ParseEcosystem(name)
		order := OrderOf(e)
		ab, okAB := order(a, b)
		if ba, ok := order(b, a); ok && okAB && ab != -ba || ab < -1 || ab > 1 {
			t.Fatalf("%s: %q and %q give %d, and %d in reverse", name, a, b, ab, ba)
		}
		bc, okBC := order(b, c)
		// A product's branch equals all its versions, and Maven itself compares some odd ones in a circle.
		if ac, ok := order(a, c); name != "" && name != "Maven" && ok && okAB && okBC && ab <= 0 && bc <= 0 && ac != min(ab, bc) {
			t.Fatalf("%s: %q, %q and %q give %d and %d, but %d from first to last", name, a, b, c, ab, bc, ac)
		}
	}
	if ab, bc := Compare(a, b), Compare(b, c); ab != -Compare(b, a) || ab <= 0 && bc <= 0 && Compare(a, c) != min(ab, bc) {
		t.Fatalf("Compare is no order on %q, %q and %q", a, b, c)
	}
}

func TestOrdersAreLawful(t *testing.T) {
	versions := rapid.StringMatching(`v?[01]([.:+~_-]?([0-2]|rc|p|r|b|x)){0,4}`)
	rapid.Check(t, func(t *rapid.T) { lawful(t, versions.Draw(t, "a"), versions.Draw(t, "b"), versions.Draw(t, "c")) })
}

func FuzzOrders(f *testing.F) {
	f.Add("1:2.0-r1", "v2.0.0-rc.1", "2.0_p1")
	f.Add("1.0.0-a", "1.0.0", "1.0.0+1")
	f.Fuzz(func(t *testing.T, a, b, c string) { lawful(t, a, b, c) })
}
