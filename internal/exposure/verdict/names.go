package verdict

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/product"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// A name is a vendor and a product, each in one spelling. A project that is its own vendor is unique.
type name struct {
	vendor, product string
	isOwnVendor     bool
	// title has the parts that a family's name leaves out. It is zero for a whole name.
	title product.Title
}

func nameOf(vendor, product string) name {
	vendor, product = (&vuln.Affected{Vendor: vendor, Product: product}).Names()
	n := name{vendor: strings.ReplaceAll(vendor, " ", ""), product: strings.ReplaceAll(product, " ", "")}
	if n.isOwnVendor = n.vendor == n.product; n.isOwnVendor {
		n.vendor = ""
	}
	return n
}

func familyOf(vendor, whole string) name {
	title := product.Parse(vendor, whole)
	n := nameOf(title.Family.Vendor, title.Family.Product)
	n.title = title
	return n
}

// names returns the software's whole names and those of its family.
func (k productKey) names() (own []name) {
	written := [][2]string{{k.vendor, k.name}}
	if k.cpeName != "" {
		// Where there is a CPE, the name beside it is of the same vendor.
		if written = append(written, [2]string{k.cpeVendor, k.cpeName}); k.vendor == "" {
			written[0][0] = k.cpeVendor
		}
	}
	for _, w := range written {
		own = append(own, familyOf(w[0], w[1]+" "+k.release))
		if k.release == "" {
			own = append(own, nameOf(w[0], w[1]))
		}
	}
	return own
}

// A naming is what an alternative calls its product.
type naming struct {
	names []name
	// hasVersion says that the alternative's version has become a part of the names.
	hasVersion bool
}

// namingOf gives no names to a package. CVE 5 gives some products a package too.
// NVD has the year of "Exchange Server 2019" as a version, which byRelease takes for a part of the name.
func namingOf(a *vuln.Affected, byRelease bool) (n naming) {
	if a.Ecosystem != "" && a.Vendor == "" {
		return n
	}
	written := []vuln.Affected{*a}
	// One CPE stands for all the releases that an assigner names apart.
	if named := vuln.ParseCPE(a.CPE); named.Product != "" && (named.Product != a.Product || named.Vendor != a.Vendor) && !byRelease {
		written = append(written, named)
	}
	for _, w := range written {
		family := familyOf(w.Vendor, w.Product)
		if byRelease && isRelease(a.Version) {
			if longer := familyOf(w.Vendor, w.Product+" "+strings.ReplaceAll(a.Version, "-", " ")); longer.product == family.product {
				n.names, n.hasVersion = append(n.names, longer), true
				continue
			}
		}
		n.names = append(n.names, family, nameOf(w.Vendor, w.Product))
	}
	return n
}

// isRelease tells "2019-sp1", "1809" and "22h2" from the versions that count up.
func isRelease(version string) bool { return len(version) >= 4 && !strings.Contains(version, ".") }

// A namer matches products by their names.
type namer struct {
	own       []name
	byRelease bool
	known     map[[4]string]naming
	// makers holds the vendors that have a product of each name. Whether a missing vendor matters depends on how many they are.
	makers map[string]*vendors
	// Of the CVEs that state the software's family, some name its very edition, and some a release.
	ofFamily, ofEdition, ofRelease int
}

func (k productKey) byName(entries []*entry) matcher {
	m := &namer{own: k.names(), known: map[[4]string]naming{}, makers: map[string]*vendors{}}
	for _, ours := range m.own {
		m.makers[ours.product] = &vendors{}
		m.byRelease = m.byRelease || len(ours.title.Line) > 0 && ours.title.Version() == ""
	}
	for _, e := range entries {
		m.meet(e)
	}
	return m.match
}

func (m *namer) naming(a *vuln.Affected) naming {
	key := [4]string{a.Vendor, a.Product, a.CPE + a.Ecosystem}
	if m.byRelease && isRelease(a.Version) {
		key[3] = a.Version
	}
	n, ok := m.known[key]
	if !ok {
		n = namingOf(a, m.byRelease)
		m.known[key] = n
	}
	return n
}

// meet notes the vendors, editions and releases that a CVE states.
func (m *namer) meet(e *entry) {
	if e.Basis[vuln.FieldAffected] == vuln.Inferred {
		return
	}
	together := map[*vendors][]string{}
	var family, edition, release int
	for i := range e.Affected {
		for _, theirs := range m.naming(&e.Affected[i]).names {
			if makers := m.makers[theirs.product]; makers != nil && theirs.vendor != "" && !slices.Contains(together[makers], theirs.vendor) {
				together[makers] = append(together[makers], theirs.vendor)
			}
			if ours := m.own[0]; theirs.product == ours.product || theirs.vendor+theirs.product == ours.product {
				if family = 1; ours.title.Editions != nil && slices.Equal(ours.title.Editions, theirs.title.Editions) {
					edition = 1
				}
				release = max(release, min(len(theirs.title.Line), 1))
			}
		}
	}
	m.ofFamily, m.ofEdition, m.ofRelease = m.ofFamily+family, m.ofEdition+edition, m.ofRelease+release
	for makers, names := range together {
		makers.join(names)
	}
}

// isUsual reports whether some CVEs are more than strays among all.
func isUsual(some, all int) bool { return some*10 > all }

func (m *namer) match(a *vuln.Affected) (best alternative, matches bool) {
	called := m.naming(a)
	for _, theirs := range called.names {
		for _, ours := range m.own {
			next, same := m.compare(ours, theirs, a)
			if same && (!matches || best.doubt != "" && next.doubt == "") {
				best, matches = next, true
			}
		}
	}
	if matches && called.hasVersion {
		// Such a release is patched in place.
		unversioned := *a
		unversioned.Range, unversioned.VersionText = vuln.Range{}, a.Version
		best.Affected = &unversioned
	}
	return best, matches
}

func (m *namer) compare(ours, theirs name, a *vuln.Affected) (found alternative, same bool) {
	sure, same := m.makers[ours.product].compare(ours, theirs)
	if !same || !sameLine(ours.title.Line, theirs.title.Line) {
		return found, false
	}
	sameEdition, related := compareEditions(ours.title.Editions, theirs.title.Editions, isUsual(m.ofEdition, m.ofFamily))
	found = alternative{Affected: a, isBranch: theirs.title.Line != nil || theirs.title.Level != "", isNarrower: len(theirs.title.Line) > len(ours.title.Line)}
	switch {
	case !sure && a.Vendor == "":
		found.doubt = "the record names no vendor, and may be for another product of that name"
	case !sure:
		found.doubt = "the record is for " + a.Name() + ", which may be another product of that name"
	case !sameEdition:
		found.doubt = "the record is for " + a.Name() + ", which may be another edition"
	case m.byRelease && theirs.title.Line == nil && ours.title.Line != nil && isUsual(m.ofRelease, m.ofFamily):
		found.doubt = "the record does not say which release of " + a.Name() + " it is for"
	}
	return found, related
}

// sameLine reports whether two releases agree as far as both go.
func sameLine(a, b []string) bool {
	for i := range min(len(a), len(b)) {
		if !strings.HasPrefix(a[i]+".", b[i]+".") && !strings.HasPrefix(b[i]+".", a[i]+".") {
			return false
		}
	}
	return true
}

// compareEditions takes a record that names no edition for one about all, unless records tell ours apart.
func compareEditions(ours, theirs []string, oursIsKnown bool) (same, related bool) {
	shared := len(slices.DeleteFunc(slices.Clone(theirs), func(edition string) bool { return !slices.Contains(ours, edition) }))
	isWider := shared == len(theirs)
	return isWider && (shared == len(ours) || !oursIsKnown), isWider || shared == len(ours) || !oursIsKnown
}
