package verdict

import (
	"slices"
	"strconv"
	"strings"
)

// onBranch returns the alternatives that count for an installed version.
func (r *record) onBranch(in installation) []alternative {
	switch {
	case !in.isProduct:
		return r.affected
	case slices.ContainsFunc(r.affected, func(a alternative) bool { return a.isBranch }):
		return r.onNamedBranch(numbersOf(in.version))
	}
	// "8.0.39 and before, 8.4.2 and before" gives an end for each branch, and the later does not take in all of the earlier.
	own := numbersOf(in.version)
	isOpen := func(a alternative) bool { return a.Version+a.StartIncluding+a.StartExcluding == "" && len(a.end()) > 2 }
	isOurs := func(a alternative) bool { return isOpen(a) && len(own) > 1 && slices.Equal(a.end()[:2], own[:2]) }
	i := slices.IndexFunc(r.affected, isOurs)
	if i < 0 {
		return markRemote(r.affected, own)
	}
	ours := r.affected[i]
	return slices.DeleteFunc(slices.Clone(r.affected), func(a alternative) bool {
		return a.Name() == ours.Name() && a.CPE == ours.CPE && slices.Equal(a.Platforms, ours.Platforms) && isOpen(a) && !isOurs(a)
	})
}

// markRemote serves Oracle, which gives each affected branch as "8.0.21 and prior", and says nothing of those that it no longer supports.
func markRemote(all []alternative, own []int) []alternative {
	all = slices.Clone(all)
	for i, a := range all {
		end := numbersOf(a.EndIncluding)
		isElsewhere := a.StartIncluding+a.StartExcluding == "" && min(len(end), len(own)) > 1 && !slices.Equal(end[:2], own[:2])
		if isElsewhere && strings.HasPrefix(strings.ToLower(a.Vendor), "oracle") {
			all[i].doubt, all[i].isRemote = "Oracle means that one branch by it", true
		}
	}
	return all
}

func (a alternative) end() []int { return numbersOf(a.EndExcluding + a.EndIncluding) }

// onNamedBranch serves the vendors that name a product for each branch, as in "Windows 11 Version 23H2" or "SQL Server 2019 (GDR)".
// They start all their ranges at one version, so that only the ends tell them apart.
func (r *record) onNamedBranch(own []int) []alternative {
	isOurs := func(a alternative) bool {
		end := a.end()
		n := len(end) - 1
		return a.isBranch && n >= 2 && len(own) >= n && slices.Equal(own[:n], end[:n])
	}
	if slices.ContainsFunc(r.affected, isOurs) {
		var ours []string
		for _, a := range r.affected {
			if isOurs(a) {
				ours = append(ours, a.Product)
			}
		}
		return slices.DeleteFunc(slices.Clone(r.affected), func(a alternative) bool { return a.isBranch && !slices.Contains(ours, a.Product) })
	}
	all := slices.Clone(r.affected)
	nearest := slices.MinFunc(all, func(a, b alternative) int { return slices.Compare(a.distance(own), b.distance(own)) })
	isPastNearest := nearest.EndExcluding != "" && slices.Compare(own, numbersOf(nearest.EndExcluding)) >= 0
	for i, a := range all {
		if a.doubt == "" && a.isBranch && (a.isNarrower || isPastNearest && a.Product != nearest.Product) {
			all[i].doubt = "the record is for " + a.Name() + ", which may be another release"
		}
	}
	return all
}

// distance is the less, the later and the less a version differs from the range's end.
func (a alternative) distance(version []int) []int {
	end := numbersOf(a.EndExcluding)
	for i := range min(len(end), len(version)) {
		if end[i] != version[i] {
			return []int{-i, max(end[i]-version[i], version[i]-end[i])}
		}
	}
	if end == nil {
		return []int{1}
	}
	return []int{-len(end)}
}

// numbersOf returns the numbers with which a version starts.
func numbersOf(version string) (numbers []int) {
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		numbers = append(numbers, n)
	}
	return numbers
}
