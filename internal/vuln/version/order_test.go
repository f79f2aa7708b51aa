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
	"PyPI":      {"1.0.dev1 < 1.0a1 < 1.0rc1 < 1.0 = 1.0.0 < 1.0.post1 < 1!0.1"},
	"Maven":     {"2.0-alpha1 < 2.0-M1 < 2.0-rc1 < 2.0-SNAPSHOT < 2.0 = 2.0.0.Final < 2.0-sp1 < 2.0.1"},
	"RubyGems":  {"1.0.0.beta < 1.0.0 < 1.0.0.1"},
	"NuGet":     {"1.0.0-Beta = 1.0.0-beta < 1.0.0 < 1.0.0.1"},
	"Packagist": {"2.4.3-beta1 < 2.4.3-RC1 < v2.4.3 = 2.4.3.0 < 2.4.3-p2 < 2.4.3-p10 ? dev-master"},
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

func TestOrdersAreAntisymmetric(t *testing.T) {
	versions := rapid.StringMatching(`v?[0-3]([.:+~_-]?([0-3]|rc|p|r|b|x)){0,5}`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := versions.Draw(t, "a"), versions.Draw(t, "b")
		for name := range chains {
			e, _ := vuln.ParseEcosystem(name)
			forth, ok := OrderOf(e)(a, b)
			if back, okBack := OrderOf(e)(b, a); ok && okBack && forth != -back {
				t.Fatalf("%s: %d and %d", name, forth, back)
			}
		}
	})
}

func FuzzOrders(f *testing.F) {
	f.Add("1:2.0-r1", "v2.0.0-rc.1")
	f.Fuzz(func(t *testing.T, a, b string) {
		for name := range chains {
			e, _ := vuln.ParseEcosystem(name)
			if order, _ := OrderOf(e)(a, b); order < -1 || order > 1 {
				t.Errorf("%s: %d", name, order)
			}
		}
	})
}
