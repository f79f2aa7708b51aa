// Package ranges reads the affected versions in a CVE's description, such as "4.1.x before 4.1.12 and 5.x up to 5.0.4".
//
// It gives roles to the tokens, joins each version with the bounds around it, and pairs the versions into ranges.
package ranges

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// A Range is one Version, or the versions within its bounds. It has at most one start and one end.
type Range struct {
	// Product is the index of the product that was named last before it, or -1.
	Product int
	vuln.Range
	Evidence intel.Span
	// fix is true if the text names the end only as the version to upgrade to.
	fix bool
	// aside is true for a version that may be named only in passing.
	aside bool
	// implied is true for the release that a bound is an update of.
	implied bool
}

func (r Range) start() string { return r.StartIncluding + r.StartExcluding }
func (r Range) end() string   { return r.EndIncluding + r.EndExcluding }

// Read returns the ranges of a text, given where it names products, in order. [Settle] then joins those of one product.
func Read(text string, tokens []token.Token, products []intel.Span) []Range {
	items := readItems(text, scan(tokens, products))
	items = slices.DeleteFunc(items, func(it item) bool { return it.clause == exemption })
	items = dropHeadings(items)
	share(items)
	var all []Range
	for i := 0; i < len(items); i++ {
		var start *item
		if i+1 < len(items) && opens(items[i], items[i+1]) {
			start = &items[i]
			i++
			// In "5.0 through 5.2.x before 5.2.9" the last bound is the end.
			if i+1 < len(items) && items[i].bound == upTo && items[i+1].link == adjacent && items[i+1].bound == below && opens(*start, items[i+1]) {
				i++
			}
		}
		if start != nil || !isHardware(items[i:]) {
			all = append(all, build(start, items[i], isAside(items, i))...)
		}
	}
	if strings.Contains(text, "earlier unsupported") || strings.Contains(text, "older unsupported") {
		openLowest(all)
	}
	return all
}

// openLowest takes the start from the lowest range, for a text that adds "and older unsupported versions".
func openLowest(all []Range) {
	lowest := -1
	for i, r := range all {
		if r.end() != "" && !r.fix && (lowest < 0 || compare(r.end(), all[lowest].end()) < 0) {
			lowest = i
		}
	}
	if lowest >= 0 {
		all[lowest].StartIncluding, all[lowest].StartExcluding = "", ""
	}
}

// opens reports whether a is the start of the range that b ends.
func opens(a, b item) bool {
	if !b.ends() || a.ends() || a.clause != b.clause {
		return false
	}
	stem, _ := branch(a.value)
	if compare(stem, b.value) > 0 {
		return false
	}
	if a.bound == other {
		return b.link == adjacent || b.link == listed && !b.trailing && a.product == b.product && isBranchOf(a, b)
	}
	return b.link != apart || a.product == b.product && !b.trailing
}

// isBranchOf is true of "5.0" and "5.0.6".
func isBranchOf(a, b item) bool {
	stem := numbers(a.value)
	return len(stem) > 1 && len(stem) < len(numbers(b.value)) && shared(stem, numbers(b.value)) == len(stem)
}

// dropHeadings drops the first version of "V3.1 (all versions >= V3.1.2)", and of "20.1 version 20.1R1 and later", which ends with that release.
func dropHeadings(items []item) (kept []item) {
	for i, it := range items {
		heads := i+1 < len(items) && it.bound == other && items[i+1].link == adjacent && items[i+1].bound == from
		switch {
		case heads && updatedRelease(items[i+1].value) == it.value:
			items[i+1].headed = true
		case !heads || !isBranchOf(it, items[i+1]):
			kept = append(kept, it)
		}
	}
	return kept
}

// isHardware is true for the first version of "Router V2 firmware 1.0.3".
func isHardware(items []item) bool {
	return len(items) > 1 && items[0].bound == other && items[1].link == adjacent && len(numbers(items[0].value)) <= 2
}

// isAside is true for a version that stands alone, away from any list that has a bound.
func isAside(items []item, i int) bool {
	return items[i].bound == other && !items[i].closed && items[i].link == apart && (i+1 == len(items) || items[i+1].link == apart)
}

// share spreads a bound over a list: forwards in "before 1.9.4 and 2.0.1", backwards in "2.0.1, 1.9.4 and earlier".
func share(items []item) {
	stands := func(i int) bool {
		_, wild := branch(items[i].value)
		return items[i].bound == other && !wild && !items[i].whole && !items[i].closed && (i+1 == len(items) || !opens(items[i], items[i+1]))
	}
	for i := 1; i < len(items); i++ {
		last := items[i-1]
		ranged := i > 1 && opens(items[i-2], last)
		if items[i].link == listed && last.ends() && !last.trailing && (last.product == items[i].product || last.leads) && (!ranged || last.bound == below || shared(numbers(items[i-2].value), numbers(last.value)) < min(2, len(numbers(items[i].value))-2)) && stands(i) {
			items[i].bound, items[i].leads = last.bound, last.leads
		}
	}
	for i := len(items) - 2; i >= 0; i-- {
		next := items[i+1]
		if a, b := numbers(items[i].value), numbers(next.value); next.link == listed && next.trailing && stands(i) && shared(a, b) < max(len(a), len(b))-1 {
			items[i].bound, items[i].trailing = upTo, true
		}
	}
}

// build makes the range that an item ends or is. Start may be nil.
func build(start *item, it item, aside bool) []Range {
	r := Range{Product: it.product, Evidence: it.Span}
	if start != nil {
		r.Evidence.Start = start.Start
		r.setStart(*start)
	}
	stem, wild := branch(it.value)
	wild = wild || it.whole && it.bound == other && len(numbers(stem)) == strings.Count(stem, ".")+1
	switch {
	case it.clause == remedy && !it.ends():
		if wild {
			return nil
		}
		r.EndExcluding, r.fix = it.value, true
	case it.bound == from || it.bound == above:
		if r.setStart(it); it.headed {
			r.EndExcluding = successor(numbers(stem))
		}
	case it.bound == below:
		r.EndExcluding = stem
	case wild:
		if it.bound == other {
			r.StartIncluding = stem
		}
		r.EndExcluding = successor(numbers(stem))
	case it.bound == upTo:
		r.EndIncluding = it.value
	default:
		r.Version, r.aside = it.value, aside
	}
	// What is before "7.3 Update 1" takes in 7.3 itself.
	if it.refined && r.EndExcluding == it.value && !r.fix {
		itself := Range{Product: r.Product, Range: vuln.Range{Version: it.value}, Evidence: r.Evidence, implied: true}
		if r.start() == it.value {
			return []Range{itself}
		}
		return []Range{r, itself}
	}
	// So does what is up to "21.4R3" or "2.4.3-p2", which a plain comparison might take for a pre-release.
	if release := updatedRelease(r.end()); release != "" && !r.fix {
		return []Range{r, {Product: r.Product, Range: vuln.Range{Version: release}, Evidence: r.Evidence, implied: true}}
	}
	if r.start()+r.end()+r.Version == "" {
		return nil
	}
	return []Range{r}
}

func (r *Range) setStart(it item) {
	if stem, _ := branch(it.value); it.bound == above {
		r.StartExcluding = stem
	} else {
		r.StartIncluding = stem
	}
}

// Settle makes the ranges of one product into alternatives that agree with each other.
func Settle(all []Range) []Range {
	if slices.ContainsFunc(all, func(r Range) bool { return r.end() != "" && !r.fix }) {
		all = slices.DeleteFunc(all, func(r Range) bool { return r.aside })
	}
	all = applyFixes(all)
	separateBranches(all)
	var settled []Range
	for _, r := range all {
		// "Fixed in 14.7 and 15" leaves nothing to the second. A range that is written so keeps its end.
		if r.isEmpty() && len(all) == 1 {
			r.StartIncluding = ""
		}
		if !r.isEmpty() && !slices.ContainsFunc(settled, r.repeats) {
			settled = append(settled, r)
		}
	}
	return settled
}
