package verdict

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// maxRounds bounds the search for an upgrade. Odd versions can compare in a circle.
const maxRounds = 10

// An openRecord is one that may take in the installed version.
type openRecord struct {
	*record
	found *candidate
}

// settleRecords finds one version that removes all the flaws that have a fix, and gives it to each that it removes.
// The latest of their fixes may not do, as it can lie on a branch where another of them was fixed later.
func settleRecords(in installation, open []openRecord) {
	target := in
	raise := func(to string) bool {
		order, ok := in.order(to, target.version)
		if ok && order > 0 && to != "" {
			target.version = to
			return true
		}
		return false
	}
	for _, o := range open {
		raise(o.found.fixedIn)
	}
	for round, raised := 0, target.version != in.version; raised && round < maxRounds; round++ {
		raised = false
		for _, o := range open {
			r := o.rule(target)
			order, ok := in.order(target.version, o.found.fixedIn)
			isPastFix := o.found.fixedIn != "" && ok && order >= 0
			if o.found.upgrade = ""; r.status == exposure.NotAffected || r.status == exposure.Unknown && isPastFix {
				o.found.upgrade = target.version
			}
			raised = o.found.upgrade == "" && raise(r.fixedIn) || raised
		}
	}
}

// settleFindings does the same by the scanners' lists of fixes, for each piece of software.
func settleFindings(findings []*estate.Finding) map[exposure.Software]string {
	lists := map[exposure.Software][]string{}
	for _, f := range findings {
		if f.FixedIn != "" && f.Status != exposure.NotAffected {
			lists[softwareOf(f)] = append(lists[softwareOf(f)], f.FixedIn)
		}
	}
	targets := map[exposure.Software]string{}
	for software, all := range lists {
		compare, target := comparison(identify(software, vuln.Ecosystem{}).ecosystem), ""
		for round, before := 0, "none"; target != before && round < maxRounds; round++ {
			before = target
			for _, fixes := range all {
				if fix := fixFrom(fixes, software.Version, target, compare); target == "" || compare(fix, target) > 0 {
					target = fix
				}
			}
		}
		targets[software] = target
	}
	return targets
}

// comparison orders any two versions, by the ecosystem's rules where those can.
func comparison(e vuln.Ecosystem) func(a, b string) int {
	order := version.OrderOf(e)
	return func(a, b string) int {
		if result, ok := order(a, b); ok {
			return result
		}
		return version.Compare(a, b)
	}
}

// fixFrom chooses from the fixes of several branches: the next above what is installed, unless a target lies beyond its branch.
func fixFrom(fixes, installed, target string, compare func(a, b string) int) string {
	all := strings.Split(fixes, ", ")
	slices.SortFunc(all, compare)
	for i, fix := range all[:len(all)-1] {
		if compare(fix, installed) > 0 && (target == "" || compare(fix, target) >= 0 || strings.HasPrefix(target, branch(fix, all[i+1]))) {
			return fix
		}
	}
	return all[len(all)-1]
}

// branch returns the start of a fix that tells it from the next one: "2.12." for 2.12.2 beside 2.15.0.
func branch(fix, next string) (start string) {
	for part := range strings.SplitAfterSeq(fix, ".") {
		if start += part; !strings.HasPrefix(next, start) {
			break
		}
	}
	return start
}
