package version

import (
	"cmp"
	"strings"

	"deps.dev/util/semver"
	apk "github.com/knqyf263/go-apk-version"
	rpm "github.com/knqyf263/go-rpm-version"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// An Order compares an installed version with one in a record, giving -1, 0 or 1. It reports false if it cannot.
type Order func(installed, bound string) (order int, ok bool)

// OrderOf returns an ecosystem's own rules, or else those of [Product].
func OrderOf(e vuln.Ecosystem) Order {
	switch cmp.Or(e.Packaging, e.Name) {
	case "deb":
		return withEpoch(parsed(parseDebian, debian.compare))
	case "rpm":
		return withEpoch(parsed(func(text string) (rpm.Version, error) { return rpm.NewVersion(text), nil }, rpm.Version.Compare))
	case "apk":
		return parsed(apk.NewVersion, func(a, b apk.Version) int { return a.Compare(b) })
	case "go", "npm", "crates.io", "hex", "swifturl", "bitnami":
		return system(semver.NPM)
	case "pypi":
		return parsed(parsePEP440, pep440.compare)
	case "maven":
		return parsed(parseMaven, maven.compare)
	case "rubygems":
		return parsed(parseGem, gem.compare)
	case "nuget":
		return system(semver.NuGet)
	case "packagist":
		return composer
	case "pub", "julia":
		return pub
	case "cran", "hackage":
		return parsed(func(text string) (string, error) { return text, nil }, Compare)
	}
	return Product
}

// longest keeps a hostile version from costing much in each of many comparisons.
const longest = 200

// isNumbered tells a version from a branch, a commit, a range or a word, for which most rules would still give an order.
func isNumbered(text string) bool {
	return text != "" && len(text) <= longest && isDigit(rune(text[0])) && !strings.ContainsAny(text, "*,<>=|") && !IsCommit(text) && !strings.HasSuffix(text, ".x")
}

// IsCommit tells a hash that stands for a version.
func IsCommit(text string) bool {
	return len(text) >= 12 && strings.Trim(text, "0123456789abcdef") == "" && strings.ContainsAny(text, "abcdef")
}

func parsed[V any](parse func(string) (V, error), compare func(a, b V) int) Order {
	return func(installed, bound string) (int, bool) {
		installed, bound = strings.TrimLeft(installed, "vV"), strings.TrimLeft(bound, "vV")
		if !isNumbered(installed) || !isNumbered(bound) || strings.Contains(installed, " ") || strings.Contains(bound, " ") {
			return 0, false
		}
		a, errA := parse(installed)
		b, errB := parse(bound)
		if errA != nil || errB != nil {
			return 0, false
		}
		return cmp.Compare(compare(a, b), 0), true
	}
}

func system(s semver.System) Order { return parsed(s.Parse, (*semver.Version).Compare) }

// withEpoch gives no order that rests on a missing epoch, as many inventories leave that out.
func withEpoch(order Order) Order {
	return func(installed, bound string) (int, bool) {
		result, ok := order(installed, bound)
		if _, rest, has := strings.Cut(bound, ":"); has && !strings.Contains(installed, ":") {
			without, _ := order(installed, rest)
			ok = ok && without == result
		}
		return result, ok
	}
}

// pub is semver in which a build's number counts.
func pub(installed, bound string) (int, bool) {
	order, ok := system(semver.NPM)(installed, bound)
	_, a, _ := strings.Cut(installed, "+")
	_, b, _ := strings.Cut(bound, "+")
	return cmp.Or(order, Compare(a, b)), ok
}

// composer is not semver: it has four numbers, and a patch comes after its release.
func composer(installed, bound string) (int, bool) {
	// A build's label does not count.
	installed, _, _ = strings.Cut(installed, "+")
	bound, _, _ = strings.Cut(bound, "+")
	a, b := runsOf(installed), runsOf(bound)
	if !isNumbered(withoutV(installed)) || !isNumbered(withoutV(bound)) || strings.HasSuffix(installed, "x-dev") {
		return 0, false
	}
	stability := func(suffix []string) (level int, rest string) {
		if len(suffix) == 0 || suffix[0] == "stable" {
			return 0, ""
		}
		levels := map[string]int{"dev": -4, "alpha": -3, "a": -3, "beta": -2, "b": -2, "rc": -1, "patch": 1, "pl": 1, "p": 1}
		return levels[suffix[0]], strings.Join(suffix[1:], ".")
	}
	levelA, restA := stability(a.suffix)
	levelB, restB := stability(b.suffix)
	return cmp.Or(compareNumbers(a.numbers, b.numbers), cmp.Compare(levelA, levelB), Compare(restA, restB)), true
}

// Compare orders any two versions: by the ecosystem's rules where those can, and else as [Compare] does.
func (o Order) Compare(a, b string) int {
	if order, ok := o(a, b); ok {
		return order
	}
	return Compare(a, b)
}

// Contains reports whether a version is inside a range. One bound that shuts it out settles that, even if another cannot be compared.
func (o Order) Contains(r vuln.Range, installed string) (inside, known bool) {
	known = true
	for _, bound := range []struct {
		version         string
		lowest, highest int
	}{{r.Version, 0, 0}, {r.StartIncluding, 0, 1}, {r.StartExcluding, 1, 1}, {r.EndIncluding, -1, 0}, {r.EndExcluding, -1, -1}} {
		if bound.version == "" {
			continue
		}
		compare, isBranch := o, strings.HasSuffix(bound.version, "*")
		if isBranch {
			compare = Product // No ecosystem's rules know a wildcard.
		}
		order, ok := compare(installed, bound.version)
		switch {
		case !ok:
			known = false
		case order >= bound.lowest && order <= bound.highest:
		// "Before 2.4.*" is how records say the whole branch.
		case order == 0 && isBranch:
		default:
			return false, true
		}
	}
	return known, known
}
