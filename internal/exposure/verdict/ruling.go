package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// A ruling is what a version decides.
type ruling struct {
	status       exposure.Status
	why, fixedIn string
	// last is the last affected version, of a range that names no fix.
	last, upgrade string
	// unlikely is as for a verdict. unbounded says that no range takes the version in, but the record does not clear it.
	unlikely, unbounded bool
	// platforms are those on which it holds. Without any, it holds on all.
	platforms []string
}

// but makes a ruling unknown, for a reason that continues its sentence.
func (r ruling) but(reason string) ruling {
	if r.status != exposure.Unknown {
		r.status, r.why = exposure.Unknown, r.why[:len(r.why)-1]+", but "+reason+"."
	}
	return r
}

// An installation is a version with the rules by which it compares.
type installation struct {
	version   string
	order     version.Order
	isProduct bool
}

// rule compares a version with each record: as a product's, or else as that of a package in its ecosystem.
func rule(records []record, id *identity, installed string, asProduct bool) []candidate {
	in := installation{installed, version.OrderOf(id.ecosystem), asProduct}
	if asProduct {
		if in.order = version.Product; id.patched {
			in.version = upstream(installed)
		}
	}
	in.order = remembering(in.order)
	found := make([]candidate, 0, len(records))
	var open, passed []openRecord
	fixedBy := 0
	for i := range records {
		record := &records[i]
		r := record.rule(in)
		isOutside := r.status == exposure.NotAffected
		if year := record.year(); isOutside && year > fixedBy && record.Basis[vuln.FieldAffected] != vuln.Inferred && record.isBehind(in) {
			fixedBy = year
		}
		switch {
		case record.Basis[vuln.FieldAffected] == vuln.Inferred:
			r = r.but("the product and its versions were inferred from the description")
		case record.Basis[vuln.FieldVersions] == vuln.Inferred && asProduct:
			r = r.but("the versions were inferred from the description")
		// A distribution adds fixes to old versions, and does not undo those that came before.
		case asProduct && id.patched && r.status == exposure.NotAffected && record.isBehind(in):
			continue
		case asProduct && id.patched:
			r = r.but("a distribution built it, whose changes do not show in that version")
		case r.status == exposure.NotAffected:
		case id.Guessed:
			r = r.but("the version is a guess from a banner")
		case asProduct && (id.packages != nil || id.PURL != "" && !strings.HasPrefix(id.PURL, "pkg:generic/")):
			r = r.but("only a name links the package to that product")
		}
		r.unlikely = r.unlikely || isOutside && r.status == exposure.Unknown
		if found = append(found, candidate{record.entry, r}); !isOutside {
			open = append(open, openRecord{record, &found[len(found)-1]})
		} else if r.unlikely && record.isBehind(in) {
			passed = append(passed, openRecord{record, &found[len(found)-1]})
		}
	}
	// A description that was misread would not also be years older than a flaw that the version is known to be past.
	for _, o := range passed {
		if o.isYearsBefore(fixedBy) {
			o.found.ruling = ruling{status: exposure.NotAffected, why: fmt.Sprintf(
				"%s is past the versions in the description (%s), and past those that a CVE of %d affects.", in.version, ranges(o.affected), fixedBy)}
		}
	}
	for _, o := range open {
		// NVD names many an old CVE's product without versions.
		if r := &o.found.ruling; r.status == exposure.Unknown && !r.unlikely && r.unbounded && o.isYearsBefore(fixedBy) {
			r.unlikely, r.why = true, fmt.Sprintf("%s It is unlikely, as %s is past the versions that a CVE of %d affects.", r.why, in.version, fixedBy)
		}
	}
	// Upstream's version is no upgrade for a distribution's build.
	if !asProduct || !id.patched {
		settleRecords(in, open)
	}
	return found
}

// year returns that in a CVE's id, or 0.
func (r *record) year() int {
	digits, _, _ := strings.Cut(strings.TrimPrefix(r.ID, "CVE-"), "-")
	year, _ := strconv.Atoi(digits) // An advisory's id starts with letters.
	return year
}

// isYearsBefore allows for an id's year being one off that of its fix.
func (r *record) isYearsBefore(year int) bool { return r.year() > 0 && r.year()+1 < year }

// remembering spares the comparisons that a product's many records repeat.
func remembering(order version.Order) version.Order {
	type result struct {
		order int
		ok    bool
	}
	results := map[[2]string]result{}
	return func(installed, bound string) (int, bool) {
		r, seen := results[[2]string{installed, bound}]
		if !seen {
			r.order, r.ok = order(installed, bound)
			results[[2]string{installed, bound}] = r
		}
		return r.order, r.ok
	}
}

// rule returns the gravest that any alternative says.
func (r *record) rule(in installation) ruling {
	if in.version == "" {
		return ruling{status: exposure.Unknown, why: noVersion}
	}
	var best ruling
	alternatives := r.onBranch(in)
	for _, a := range alternatives {
		next := r.ruleBy(a, in)
		if next.status != exposure.NotAffected && a.doubt != "" {
			if next = next.but(a.doubt); a.isBranch || a.isRemote {
				// Another branch's fix is no upgrade.
				next.fixedIn, next.last, next.unlikely = "", "", next.unlikely || a.isRemote
			}
		}
		switch order := gravity(next.status) - gravity(best.status); {
		case order > 0 || order == 0 && best.why == "":
			best = next
		case order == 0 && next.status != exposure.NotAffected:
			if best.platforms == nil || next.platforms == nil {
				best.platforms = nil
			} else {
				best.platforms = slices.Concat(best.platforms, next.platforms)
			}
			best.unbounded, best.unlikely = best.unbounded && next.unbounded, best.unlikely && next.unlikely
			// Where sources differ, only the later fix is sure to be one.
			if later, _ := in.order(next.fixedIn, best.fixedIn); later > 0 || best.fixedIn == "" {
				best.fixedIn = next.fixedIn
			}
			if later, _ := in.order(next.last, best.last); later > 0 || best.last == "" {
				best.last = next.last
			}
		}
	}
	if best.why == "" {
		best.why = fmt.Sprintf("%s is outside the affected versions (%s).", in.version, ranges(alternatives))
	}
	return best
}

func ranges(all []alternative) string {
	if len(all) == 1 {
		return all[0].Versions()
	}
	return fmt.Sprintf("%s, and %d more", all[0].Versions(), len(all)-1)
}

// ruleBy leaves the reason empty for a version that is plainly outside the alternative.
func (r *record) ruleBy(a alternative, in installation) ruling {
	inside, known := in.order.Contains(a.Range, in.version)
	isBounded := a.Range != (vuln.Range{})
	if !inside && known && !isOfCommits(a.Affected) && (!in.isProduct || !version.MayHold(a.Range, in.version)) {
		return ruling{status: exposure.NotAffected}
	}
	says := func(status exposure.Status, format string, args ...any) ruling {
		return ruling{status: status, why: fmt.Sprintf(format, args...), fixedIn: a.EndExcluding, last: a.EndIncluding, platforms: a.Platforms, unbounded: !isBounded}
	}
	switch {
	case isOfCommits(a.Affected):
		return ruling{status: exposure.Unknown, why: "The record gives commits, which cannot be compared with a version.", platforms: a.Platforms}
	case !inside && known:
		return says(exposure.Unknown, "The affected versions (%s) may or may not be meant to take in %s.", a.Range, in.version)
	}
	excepted, sure := r.excepts(a, in)
	switch {
	case excepted != nil && sure:
		return ruling{status: exposure.NotAffected, why: fmt.Sprintf("The record lists %s as unaffected (%s).", in.version, excepted.Range)}
	case !known:
		return says(exposure.Unknown, "%s cannot be compared with the affected versions (%s).", in.version, a.Range)
	// A build without its revision may have any month's patches.
	case in.isProduct && strings.Count(in.version, ".") == 2 && strings.HasPrefix(a.EndExcluding, in.version+".") && a.isBranch:
		return says(exposure.Unknown, "%s lacks its last number, which would tell if it is before %s.", in.version, a.EndExcluding)
	case a.VersionText != "":
		return says(exposure.Unknown, "The record is unclear about which versions are affected (%.200s).", a.Versions())
	case excepted != nil:
		return says(exposure.Unknown, "%s may be among the versions that the record excepts (%s).", in.version, excepted.Range)
	case isBounded:
		return says(exposure.Affected, "%s is among the affected versions (%s).", in.version, a.Range)
	// Some assigners mark all versions as affected, and then list those that they mean.
	case r.exceptions == nil && slices.ContainsFunc(r.affected, func(other alternative) bool { return other.Range != vuln.Range{} }):
		unlisted := says(exposure.Unknown, "The record lists other versions than %s, and does not clear the rest.", in.version)
		unlisted.unlikely = r.isBehind(in)
		return unlisted
	// NVD names a product without versions where it knows none, as for a system that is patched in place.
	case a.CPE != "" && r.exceptions == nil:
		return says(exposure.Unknown, "The record names the product but no versions.")
	}
	all := says(exposure.Affected, "The record says that all versions are affected, and does not except %s.", in.version)
	all.fixedIn = r.nextException(in)
	return all
}

// excepts returns an exception that may take a version out of an alternative, and whether it is sure to.
func (r *record) excepts(a alternative, in installation) (excepted *vuln.Affected, sure bool) {
	for _, e := range r.exceptions {
		inside, known := in.order.Contains(e.Range, in.version)
		switch {
		case known && !inside:
		case a.Range == (vuln.Range{}):
			if excepted = e; inside && (e.Platforms == nil || slices.Equal(e.Platforms, a.Platforms)) {
				return e, true
			}
		// Against a stated range, only an exception that starts inside it is the more exact word. One without an end may mean its own branch alone.
		case inside:
			start := cmp.Or(e.Version, e.StartIncluding)
			if within, _ := in.order.Contains(a.Range, start); within && start != a.StartIncluding && start != a.Version {
				if excepted = e; e.Version+e.EndIncluding+e.EndExcluding != "" && slices.Equal(e.Platforms, a.Platforms) {
					return e, true
				}
			}
		}
	}
	return excepted, false
}

// nextException returns the lowest unaffected version above the installed one, or "".
func (r *record) nextException(in installation) (next string) {
	for _, e := range r.exceptions {
		start := cmp.Or(e.Version, e.StartIncluding)
		if order, ok := in.order(in.version, start); ok && order < 0 && (next == "" || version.Compare(start, next) < 0) {
			next = start
		}
	}
	return next
}

// isBehind reports whether a version that is not affected is so by being later than what is.
func (r *record) isBehind(in installation) bool {
	return slices.ContainsFunc(r.affected, func(a alternative) bool {
		order, ok := in.order(in.version, cmp.Or(a.EndExcluding, a.EndIncluding, a.Version))
		return ok && order >= 0
	})
}
