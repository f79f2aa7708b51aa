package version

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// NextBranch returns the first version that a fix does not reach, given a later fix of the same flaw:
// 1.15 for 1.14.11, 10.2.8 for 10.2.7-h8, 21.4R3 for 21.4R2-S9. It is "" if the two are of one branch.
func NextBranch(fix, later string) string {
	notDigit := func(r rune) bool { return !isDigit(r) }
	numbered := strings.TrimRightFunc(fix, notDigit)
	branch := strings.TrimRightFunc(strings.TrimRightFunc(numbered, isDigit), notDigit)
	stem := strings.TrimRightFunc(branch, isDigit)
	n, err := strconv.ParseUint(branch[len(stem):], 10, 32)
	next := stem + strconv.FormatUint(n+1, 10)
	// An edition's mark, such as "-EVO", is on all its versions.
	if mark := fix[len(numbered):]; strings.HasSuffix(later, mark) {
		next += mark
	}
	switch {
	case err != nil || Compare(next, later) > 0:
		return ""
	case next+".0" == later:
		return later
	}
	return next
}

// withLaterFixes reads the last version of "17.1 before 17.1R2-S7, 17.1R3" as a second fix of that release, not as affected.
func withLaterFixes(ranges []vuln.Range) (read []vuln.Range) {
	fix := ""
	for _, r := range ranges {
		if fix == "" || Compare(r.Version, fix) <= 0 || !slices.Equal(runsOf(r.Version).numbers, runsOf(fix).numbers) {
			read, fix = append(read, r), r.EndExcluding
			continue
		}
		switch next := NextBranch(fix, r.Version); {
		case next == "":
			read[len(read)-1].EndExcluding = r.Version
		case Compare(next, r.Version) < 0:
			read = append(read, vuln.Range{StartIncluding: next, EndExcluding: r.Version})
		}
		fix = r.Version
	}
	return read
}
