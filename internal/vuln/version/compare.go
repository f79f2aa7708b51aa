// Package version reads versions and ranges as records write them, in any ecosystem.
package version

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// Compare orders versions by their runs of digits and of letters. A "*" is
// above everything, and a pre-release below its release. It knows no
// ecosystem's rules, so it serves to put one record's versions in order, not to judge an installation, as an [Order] does.
func Compare(a, b string) int {
	a, b = withoutV(a), withoutV(b)
	for a != "" || b != "" {
		var x, y string
		x, a = nextRun(a)
		y, b = nextRun(b)
		if order := cmp.Or(cmp.Compare(rank(x), rank(y)), compareParts(x, y)); order != 0 {
			return order
		}
	}
	return 0
}

// Within reports whether a version is inside a range, by the order of [Compare].
func Within(version string, r vuln.Range) bool {
	return (r.Version == "" || Compare(version, r.Version) == 0) &&
		(r.StartIncluding == "" || Compare(version, r.StartIncluding) >= 0) && (r.StartExcluding == "" || Compare(version, r.StartExcluding) > 0) &&
		(r.EndIncluding == "" || Compare(version, r.EndIncluding) <= 0) && (r.EndExcluding == "" || Compare(version, r.EndExcluding) < 0)
}

func withoutV(version string) string { return strings.TrimPrefix(strings.ToLower(version), "v") }

// The kinds of run, in order.
const (
	preRelease = iota
	nothing
	letters
	number
	wildcard
)

func rank(run string) int {
	switch run {
	case "alpha", "beta", "rc", "pre", "dev", "snapshot":
		return preRelease
	case "":
		return nothing
	case "*":
		return wildcard
	}
	if isDigit(rune(run[0])) {
		return number
	}
	return letters
}

func nextRun(text string) (run, rest string) {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !isDigit(r) && !unicode.IsLetter(r) && r != '*' })
	switch {
	case text == "":
	case text[0] == '*':
		rest = text[1:]
	case isDigit(rune(text[0])):
		rest = strings.TrimLeftFunc(text, isDigit)
	default:
		rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	}
	return text[:len(text)-len(rest)], rest
}
