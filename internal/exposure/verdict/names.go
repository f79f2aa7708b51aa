package verdict

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A name is a vendor and a product, each in one spelling. A project that is its own vendor is unique.
type name struct {
	vendor, product string
	isOwnVendor     bool
}

func nameOf(vendor, product string) name {
	vendor, product = (&vuln.Affected{Vendor: vendor, Product: product}).Names()
	n := name{vendor: strings.ReplaceAll(vendor, " ", ""), product: strings.ReplaceAll(product, " ", "")}
	if n.isOwnVendor = n.vendor == n.product; n.isOwnVendor {
		n.vendor = ""
	}
	return n
}

// namesOf returns those of an alternative that is a product. CVE 5 gives some products a package too.
func namesOf(a *vuln.Affected) []name {
	if a.Ecosystem != "" && a.Vendor == "" {
		return nil
	}
	names := []name{nameOf(a.Vendor, a.Product)}
	if named := vuln.ParseCPE(a.CPE); named.Product != "" && (named.Product != a.Product || named.Vendor != a.Vendor) {
		names = append(names, nameOf(named.Vendor, named.Product))
	}
	return names
}

// byName matches products. Whether a missing vendor matters depends on how many vendors have a product of that name.
func (k productKey) byName(entries []*entry) matcher {
	own := []name{nameOf(k.vendor, k.name)}
	if k.cpeName != "" {
		// Where there is a CPE, the name beside it is of the same vendor.
		own = append(own, nameOf(k.cpeVendor, k.cpeName))
		if k.vendor == "" {
			own[0] = nameOf(k.cpeVendor, k.name)
		}
	}
	known := map[[3]string][]name{}
	cached := func(a *vuln.Affected) []name {
		key := [3]string{a.Vendor, a.Product, a.CPE + a.Ecosystem}
		if _, ok := known[key]; !ok {
			known[key] = namesOf(a)
		}
		return known[key]
	}
	var makers vendors
	for _, e := range entries {
		var together []string
		for i := range e.Affected {
			for _, n := range cached(&e.Affected[i]) {
				if n.vendor != "" && !slices.Contains(together, n.vendor) && slices.ContainsFunc(own, func(o name) bool { return o.product == n.product }) {
					together = append(together, n.vendor)
				}
			}
		}
		makers.join(together)
	}
	return func(a *vuln.Affected) (doubt string, matches bool) {
		for _, theirs := range cached(a) {
			for _, ours := range own {
				if sure, same := makers.compare(ours, theirs); sure {
					return "", true
				} else if same {
					if doubt, matches = "the record is for "+a.Name()+", which may be another product of that name", true; a.Vendor == "" {
						doubt = "the record names no vendor, and may be for another product of that name"
					}
				}
			}
		}
		return doubt, matches
	}
}

// vendors holds those that have a product of one name, grouped where they are one vendor under several names.
type vendors struct{ groups [][]string }

// join adds the vendors that one CVE gives for the product, as when NVD and the assigner spell one differently.
func (v *vendors) join(names []string) {
	if len(names) == 0 {
		return
	}
	v.groups = slices.DeleteFunc(v.groups, func(group []string) bool {
		overlaps := slices.ContainsFunc(names, func(name string) bool { return includes(group, name) })
		if overlaps {
			names = append(names, group...)
		}
		return overlaps
	})
	v.groups = append(v.groups, slices.Compact(slices.Sorted(slices.Values(names))))
}

func includes(group []string, vendor string) bool {
	return slices.ContainsFunc(group, func(other string) bool { return sameVendor(vendor, other) })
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
		return len(v.groups) <= 1, true
	case theirs.vendor == "":
		return len(v.groups) == 1 && includes(v.groups[0], ours.vendor) || len(v.groups) == 0 && theirs.isOwnVendor, true
	}
	same = sameVendor(ours.vendor, theirs.vendor) ||
		slices.ContainsFunc(v.groups, func(group []string) bool { return includes(group, ours.vendor) && includes(group, theirs.vendor) })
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
