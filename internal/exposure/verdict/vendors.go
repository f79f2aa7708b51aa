package verdict

import (
	"slices"
	"strings"
)

// vendors holds those that have a product of one name, grouped where they are one vendor under several names.
type vendors struct {
	groups []group
	cves   int
}

type group struct {
	names []string
	cves  int
}

// join adds the vendors that one CVE gives for the product, as when NVD and the assigner spell one differently.
func (v *vendors) join(names []string) {
	if len(names) == 0 {
		return
	}
	joined := group{names, 1}
	v.groups = slices.DeleteFunc(v.groups, func(g group) bool {
		overlaps := slices.ContainsFunc(joined.names, g.includes)
		if overlaps {
			joined = group{append(joined.names, g.names...), joined.cves + g.cves}
		}
		return overlaps
	})
	joined.names = slices.Compact(slices.Sorted(slices.Values(joined.names)))
	v.groups, v.cves = append(v.groups, joined), v.cves+1
}

func (g group) includes(vendor string) bool {
	return slices.ContainsFunc(g.names, func(other string) bool { return sameVendor(vendor, other) })
}

// isMeant reports whether a vendor is the one that people mean by the product's bare name, as nearly all its CVEs are that one's.
func (v *vendors) isMeant(vendor string) bool {
	return slices.ContainsFunc(v.groups, func(g group) bool { return !isUsual(v.cves-g.cves, v.cves) && g.includes(vendor) })
}

func (v *vendors) compare(ours, theirs name) (sure, same bool) {
	switch {
	case ours.vendor+ours.product == theirs.vendor+theirs.product && ours.vendor+theirs.vendor != "":
		return true, true
	case ours.product != theirs.product:
		return false, false
	case ours.vendor == "" && theirs.isOwnVendor:
		return true, true
	case ours.vendor == "":
		return len(v.groups) <= 1 || v.isMeant(theirs.vendor), true
	case theirs.vendor == "":
		return v.isMeant(ours.vendor) || len(v.groups) == 0 && theirs.isOwnVendor, true
	}
	same = sameVendor(ours.vendor, theirs.vendor) ||
		slices.ContainsFunc(v.groups, func(g group) bool { return g.includes(ours.vendor) && g.includes(theirs.vendor) })
	return same, same
}

// sameVendor allows for a longer form of a name, and for the renamed vendors that scanners still give.
func sameVendor(a, b string) bool {
	current := func(vendor string) string {
		switch vendor {
		case "igorsysoev", "nginx":
			return "f5"
		case "sun", "mysql", "bea":
			return "oracle"
		case "pivotal", "springsource", "broadcom":
			return "vmware"
		case "hp", "hewlettpackard", "hewlettpackardenterprise":
			return "hpe"
		case "pulsesecure":
			return "ivanti"
		}
		return vendor
	}
	const shortest = 5
	return current(a) == current(b) || min(len(a), len(b)) >= shortest && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}
