package records

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// A cve5Change gives the status from a version on.
type cve5Change struct{ At, Status string }

// changesIn returns the changes inside a range, in order.
func (v *cve5Version) changesIn(r vuln.Range) []cve5Change {
	if v.VersionType == "git" {
		return nil
	}
	var changes []cve5Change
	for _, c := range v.Changes {
		changes = append(changes, cve5Change{highest(c.At), strings.ToLower(c.Status)})
	}
	if ends := version.Bounds(v.LessThan); len(ends) > 1 && r.EndExcluding != "" && strings.EqualFold(v.Status, "affected") {
		for _, fix := range ends {
			changes = append(changes, cve5Change{fix, "unaffected"})
		}
	}
	slices.SortStableFunc(changes, func(a, b cve5Change) int { return version.Compare(a.At, b.At) })
	changes = slices.DeleteFunc(slices.Compact(changes), func(c cve5Change) bool { return c.At == "" || version.Compare(c.At, r.StartIncluding) < 0 })
	return slices.DeleteFunc(byBranch(changes, v.Status), func(c cve5Change) bool {
		return !version.Within(c.At, vuln.Range{EndExcluding: r.EndExcluding, EndIncluding: r.EndIncluding})
	})
}

// byBranch ends each of several fixes in a row with its branch. By the schema the first would clear all later versions, but vendors
// list their branches' fixes so. Of two on one branch, the later counts.
func byBranch(changes []cve5Change, status string) (spelled []cve5Change) {
	for i, c := range changes {
		if c.Status != "unaffected" {
			status = c.Status
		}
		if c.Status != "unaffected" || i+1 == len(changes) || changes[i+1].Status != c.Status {
			spelled = append(spelled, c)
		} else if next := version.NextBranch(c.At, changes[i+1].At); next != "" {
			if spelled = append(spelled, c); version.Compare(next, changes[i+1].At) < 0 {
				spelled = append(spelled, cve5Change{next, status})
			}
		}
	}
	return spelled
}
