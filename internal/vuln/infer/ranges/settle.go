package ranges

import (
	"slices"
	"strings"
)

// repeats reports whether r says nothing that an earlier range does not.
func (r Range) repeats(earlier Range) bool {
	if r.Version != "" {
		return r.Version == earlier.Version || !r.implied && (r.Version == earlier.end() || r.Version == earlier.StartIncluding)
	}
	return r.EndIncluding == earlier.EndIncluding && r.EndExcluding == earlier.EndExcluding && (r.start() == earlier.start() || r.start() == "")
}

// applyFixes keeps the versions to upgrade to where nothing else ends the ranges.
func applyFixes(all []Range) []Range {
	stated := slices.DeleteFunc(slices.Clone(all), func(r Range) bool { return r.fix })
	ended := slices.ContainsFunc(stated, func(r Range) bool { return r.end() != "" })
	for _, fix := range all {
		if !fix.fix || slices.ContainsFunc(stated, func(r Range) bool { return r.end() == fix.end() }) {
			continue
		}
		open := slices.IndexFunc(stated, func(r Range) bool { return r.start() != "" && r.end() == "" && compare(r.start(), fix.end()) < 0 })
		near := slices.IndexFunc(stated, func(r Range) bool { return justBefore(r.EndIncluding, fix.end()) })
		switch {
		case open >= 0:
			stated[open].EndExcluding = fix.EndExcluding
		case near >= 0:
			stated[near].EndIncluding, stated[near].EndExcluding = "", fix.EndExcluding
		case !ended || slices.ContainsFunc(stated, func(r Range) bool { return r.backport(fix) }):
			stated = append(stated, fix)
		}
	}
	return stated
}

// backport reports whether a fix mends an older branch within an open range, as 3.1.9 does in "before 3.5" and "before 3.5.2".
func (r Range) backport(fix Range) bool {
	end, mended := numbers(r.EndExcluding), numbers(fix.end())
	older := len(end) < len(mended) || len(end) == len(mended) && shared(end, mended) < len(end)-1
	return !r.fix && r.start() == "" && older && slices.Compare(mended, end) < 0
}

// justBefore reports whether a fix is a later version of the same branch, so that all up to it are affected.
func justBefore(version, fix string) bool {
	a, b := numbers(version), numbers(fix)
	return len(a) > 1 && slices.Compare(a, b) < 0 && shared(a, b) >= len(a)-1
}

// separateBranches gives a start to all but the lowest end of a list. "Before 1.9.4 and 1.10.2" leaves 1.9.5 safe,
// so the second range starts where the first one's branch is over.
func separateBranches(all []Range) {
	for i, r := range all {
		if r.end() == "" || r.start() != "" {
			continue
		}
		// "19.2 before 19.2R1-S9, 19.2R3" has two fixes of one release.
		if k := slices.IndexFunc(all, func(o Range) bool {
			return o.start() != "" && numbers(r.end()) != nil && compare(o.end(), r.end()) == 0
		}); k >= 0 {
			all[i].StartIncluding, all[i].StartExcluding = all[k].StartIncluding, all[k].StartExcluding
			continue
		}
		var lower []int
		own := numbers(r.end())
		for _, o := range all {
			if n := numbers(o.end()); slices.Compare(n, own) < 0 && slices.Compare(n, lower) > 0 {
				lower = n
			}
		}
		all[i].StartIncluding = startAfter(lower, r)
	}
}

// startAfter returns where a range starts that follows one with a lower end, or "" if both are of one branch.
func startAfter(lower []int, r Range) string {
	own := numbers(r.end())
	same := shared(lower, own)
	if same >= len(lower)-1 {
		return ""
	}
	if r.StartIncluding = successor(lower[:same+1]); same == 0 && len(own) > 1 {
		r.StartIncluding += ".0"
	}
	// In "before 3.1.9 and 4.0" the second fix is for 3.2 and on, and so it is with "5.8" in its place.
	if same == 0 && len(lower) > 2 && (r.isEmpty() || own[0] > lower[0]+1 && r.EndExcluding != "") {
		return successor(lower[:2])
	}
	return r.StartIncluding
}

// isEmpty is true of "from 15 before 15.0".
func (r Range) isEmpty() bool {
	plain := func(v string) string {
		for strings.HasSuffix(v, ".0") {
			v = strings.TrimSuffix(v, ".0")
		}
		return v
	}
	return r.StartIncluding != "" && plain(r.StartIncluding) == plain(r.EndExcluding)
}
