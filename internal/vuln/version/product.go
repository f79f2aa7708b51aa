package version

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// runs are a version's leading numbers, and all that follows them.
type runs struct{ numbers, suffix []string }

func runsOf(version string) runs {
	r := runs{numbers: make([]string, 0, 4)}
	for run, rest := nextRun(withoutV(version)); run != ""; run, rest = nextRun(rest) {
		if r.suffix == nil && rank(run) == number {
			r.numbers = append(r.numbers, run)
		} else {
			r.suffix = append(r.suffix, run)
		}
	}
	return r
}

func (r runs) isBranch() bool { return len(r.suffix) > 0 && (r.suffix[0] == "*" || r.suffix[0] == "x") }

// mayPrecede reports whether the suffix is a pre-release for some vendors, as in "9.0.0.M1", and a later level for others.
func (r runs) mayPrecede() bool {
	return len(r.suffix) > 0 && (slices.Contains([]string{"cr", "ea", "preview", "milestone"}, r.suffix[0]) ||
		len(r.suffix) > 1 && slices.Contains([]string{"a", "b", "m"}, r.suffix[0]))
}

// Product is the [Order] of software that belongs to no ecosystem, and so follows no known rules.
// It gives none where vendors' habits differ, or where the two versions are not of one scheme.
func Product(installed, bound string) (int, bool) {
	installed, bound = withoutSharedName(withoutV(installed), withoutV(bound))
	if !isNumbered(installed) || len(bound) > longest || IsCommit(bound) || isSpan(installed) {
		return 0, false
	}
	a, b := runsOf(installed), runsOf(bound)
	if len(b.numbers) == 0 || a.isBranch() {
		return 0, false
	}
	// A year or a build's number beside a release's.
	if x, y := len(a.numbers[0]), len(b.numbers[0]); min(x, y) <= 2 && max(x, y) >= 4 {
		return 0, false
	}
	if b.isBranch() {
		return compareNumbers(a.numbers[:min(len(a.numbers), len(b.numbers))], b.numbers), len(a.numbers) >= len(b.numbers)
	}
	order := compareNumbers(a.numbers, b.numbers)
	switch {
	case b.extends(a):
		return 0, false
	case order != 0:
		return order, true
	case (a.mayPrecede() || b.mayPrecede()) && (a.suffix == nil || b.suffix == nil || a.suffix[0] != b.suffix[0]):
		return 0, false
	}
	return Compare(strings.Join(a.suffix, "."), strings.Join(b.suffix, ".")), true
}

// extends reports whether a version says more exactly what a short one may stand for, as 2.4.5 and 2.4p1 do of 2.4.
func (r runs) extends(short runs) bool {
	n := len(short.numbers)
	return n > 0 && n <= 2 && short.suffix == nil && len(r.numbers) >= n && compareNumbers(r.numbers[:n], short.numbers) == 0 &&
		(compareNumbers(r.numbers, short.numbers) != 0 || r.suffix != nil && rank(r.suffix[0]) == letters)
}

// withoutSharedName drops the letters with which both versions start, as in "r80" and "r81".
func withoutSharedName(a, b string) (string, string) {
	if at := strings.IndexFunc(a, isDigit); at > 0 && at == strings.IndexFunc(b, isDigit) && a[:at] == b[:at] {
		return a[at:], b[at:]
	}
	return a, b
}

// isSpan tells "3.1 - 4.2" and "2.0 or later", which scanners give where they cannot do better.
func isSpan(text string) bool {
	return strings.Contains(text, " ") && slices.ContainsFunc(Ranges(text), func(r vuln.Range) bool { return r.Version == "" })
}

// MayHold reports whether a product's range may be meant to hold a version that lies just past it, as "through 2.4" may hold 2.4.5.
func MayHold(r vuln.Range, installed string) bool {
	end := r.Version + r.EndIncluding
	return end != "" && strings.Count(end, ".") <= 1 && runsOf(installed).extends(runsOf(end))
}
