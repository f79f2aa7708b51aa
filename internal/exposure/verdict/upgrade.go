package verdict

import (
	"slices"
	"strconv"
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

// An aim is a version to upgrade to or, where records only name the last that they affect, to upgrade past.
type aim struct {
	installation
	// past is that last version. The installation's is then the next that could follow it.
	past string
	// hasNear says that some record names a fix or, for a product, ends in the installed major version.
	hasNear bool
}

// raise reports whether a fix, or the end of a range without one, lies further on.
func (t *aim) raise(r ruling) bool {
	to, past := r.fixedIn, ""
	if to == "" && t.mayPass(r.last) {
		to, past = successor(r.last), r.last
	}
	order, ok := t.order(to, t.version)
	if to == "" || !ok || order < 0 || order == 0 && (t.past == "" || past != "") {
		return false
	}
	t.version, t.past = to, past
	return true
}

// mayPass keeps a version that may not exist from hiding the fixes that do. An advisory for a package
// names its last affected version only where there is no later one, and a product's next major version is a long step.
func (t *aim) mayPass(last string) bool {
	return !t.hasNear || t.isNear(last)
}

func (t *aim) isNear(last string) bool {
	major, _, _ := strings.Cut(t.version, ".")
	return t.isProduct && strings.HasPrefix(last, major+".")
}

func (t *aim) String() string {
	if t.past != "" {
		return exposure.After + t.past
	}
	return t.version
}

// successor counts a version's last number up. It returns "" if the version does not end in one.
func successor(last string) string {
	start := strings.TrimRight(last, "0123456789")
	n, err := strconv.Atoi(last[len(start):])
	if err != nil {
		return ""
	}
	return start + strconv.Itoa(n+1)
}

// settleRecords finds one version that removes all the flaws whose ranges end, and gives it to each that it removes.
// The latest of their fixes may not do, as it can lie on a branch where another of them was fixed later.
func settleRecords(in installation, open []openRecord) {
	t := aim{installation: in}
	t.hasNear = slices.ContainsFunc(open, func(o openRecord) bool { return o.found.fixedIn != "" || t.isNear(o.found.last) })
	for _, o := range open {
		t.raise(o.found.ruling)
	}
	for round, raised := 0, t.version != in.version; raised && round < maxRounds; round++ {
		raised = false
		for _, o := range open {
			r := o.rule(t.installation)
			order, ok := in.order(t.version, o.found.fixedIn)
			isPastFix := o.found.fixedIn != "" && ok && order >= 0
			if o.found.upgrade = ""; r.status == exposure.NotAffected || r.status == exposure.Unknown && isPastFix {
				o.found.upgrade = t.String()
			}
			raised = o.found.upgrade == "" && t.raise(r) || raised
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
		compare, target := version.OrderOf(identify(software, vuln.Ecosystem{}).ecosystem).Compare, ""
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

// isLater reports whether an upgrade goes further than a version.
func isLater(e vuln.Ecosystem, upgrade, than string) bool {
	last, isPast := strings.CutPrefix(upgrade, exposure.After)
	order := version.OrderOf(e).Compare(last, than)
	return order > 0 || order == 0 && isPast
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
