package verdict

import (
	"context"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A productKey names software in any version: a package by ecosystem and name, or a product by vendor, name and CPE.
type productKey struct {
	ecosystem    vuln.Ecosystem
	vendor, name string
	// cpeVendor and cpeName are the product's other name.
	cpeVendor, cpeName string
	// release is what the inventory gives in place of a version: "2012 R2".
	release string
}

// A record is the part of an operator that is about one product.
type record struct {
	*entry
	affected   []alternative
	exceptions []*vuln.Affected
}

// An alternative is a range that may be about the product.
type alternative struct {
	*vuln.Affected
	// doubt says why it may be about something else.
	doubt string
	// isBranch says that its product is named for a release or an update, and isNarrower that the software's name does not say as much.
	isBranch, isNarrower bool
	// isRemote says that it most likely means another branch than the installed one.
	isRemote bool
}

// A matcher reports whether a range may be about a product.
type matcher func(*vuln.Affected) (alternative, bool)

// records returns what the store holds about some software.
func (j *judge) records(ctx context.Context, key productKey) ([]record, error) {
	if records, asked := j.products[key]; asked {
		return records, nil
	}
	query := vuln.Affected{Vendor: key.vendor, Product: key.name}
	ids, err := j.Store.Affecting(ctx, query)
	if err == nil && key.cpeName != "" {
		var more []string
		more, err = j.Store.Affecting(ctx, vuln.Affected{Vendor: key.cpeVendor, Product: key.cpeName})
		ids = slices.Compact(slices.Sorted(slices.Values(append(ids, more...))))
	}
	if err != nil {
		return nil, err
	}
	entries, err := j.load(ctx, ids)
	if err != nil {
		return nil, err
	}
	var records []record
	if key.ecosystem.Name != "" {
		records = recordsOf(entries, key.isPackage)
	} else if records = recordsOf(entries, key.byName(entries)); records == nil && key.vendor+key.cpeName == "" {
		records = recordsOf(entries, key.isNamesake)
	}
	j.products[key] = records
	return records, nil
}

func recordsOf(entries []*entry, match matcher) []record {
	var records []record
	for _, e := range entries {
		r := record{entry: e}
		for i := range e.Affected {
			if a, ok := match(&e.Affected[i]); ok {
				r.affected = append(r.affected, a)
			}
		}
		if r.affected == nil {
			continue
		}
		for i, a := range e.Unaffected {
			if _, ok := match(&a); ok && a.VersionText == "" && !isOfCommits(&a) && a.Range != (vuln.Range{}) {
				r.exceptions = append(r.exceptions, &e.Unaffected[i])
			}
		}
		// Commits and "unspecified" say nothing that another source's versions do not.
		isMute := func(a alternative) bool {
			return isOfCommits(a.Affected) || a.Range == (vuln.Range{}) && a.VersionText == "unspecified"
		}
		if slices.ContainsFunc(r.affected, func(a alternative) bool { return !isMute(a) && a.doubt == "" }) {
			r.affected = slices.DeleteFunc(r.affected, isMute)
		}
		records = append(records, r)
	}
	return records
}

// isOfCommits does not go by the type alone, as some records say "git" of plain versions.
func isOfCommits(a *vuln.Affected) bool {
	return a.VersionType == "git" && !strings.Contains(a.Range.String(), ".")
}

func (k productKey) isPackage(a *vuln.Affected) (alternative, bool) {
	found := alternative{Affected: a}
	if !samePackage(k.ecosystem, k.name, a.Package) {
		return found, false
	}
	e, _ := vuln.ParseEcosystem(a.Ecosystem)
	if k.ecosystem.Release == "" && e.Release != "" {
		found.doubt = "the inventory does not say which release of " + e.Name + " this is"
	}
	return found, e.Name == k.ecosystem.Name && (e.Release == k.ecosystem.Release || e.Release == "" || found.doubt != "")
}

func samePackage(e vuln.Ecosystem, a, b string) bool {
	if e.Name == "pypi" {
		words := func(name string) []string {
			return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.", r) })
		}
		return slices.Equal(words(a), words(b))
	}
	return strings.EqualFold(a, b)
}

// isNamesake serves a bare name that only a registry knows.
func (k productKey) isNamesake(a *vuln.Affected) (alternative, bool) {
	found := alternative{Affected: a}
	e, known := vuln.ParseEcosystem(a.Ecosystem)
	if !strings.ContainsAny(k.name, "/:") {
		found.doubt = "the inventory does not say that this is the " + a.Ecosystem + " package of that name"
	}
	return found, known && e.Packaging == "" && samePackage(e, k.name, a.Package)
}
