package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// unspecified is the VersionText of a product whose versions the record does not give.
const unspecified = "unspecified"

// A cve5Version is one version or a range, in which the status may change.
type cve5Version struct {
	Version, LessThan, LessThanOrEqual, Status, VersionType string
	Changes                                                 []cve5Change
}

type cve5Change struct{ At, Status string }

func (v *cve5Version) addTo(r *vuln.Record, product vuln.Affected) {
	if product.VersionType = strings.ToLower(named(v.VersionType)); product.VersionType == "custom" {
		product.VersionType = ""
	}
	if product.VersionType == "" && version.IsCommit(cmp.Or(v.LessThan, v.LessThanOrEqual, v.Version)) {
		product.VersionType, v.VersionType = "git", "git"
	}
	add := func(status string, within vuln.Range) {
		switch strings.ToLower(status) {
		case "affected":
			addRange(&r.Affected, product, within)
		case "unknown":
			// Left out, these versions would pass for safe.
			doubted := product
			doubted.VersionText = cmp.Or(product.VersionText, "status unknown")
			addRange(&r.Affected, doubted, within)
		case "unaffected":
			addRange(&r.Unaffected, product, within)
		}
	}
	if v.LessThan == "" && v.LessThanOrEqual == "" {
		ranges := version.Ranges(v.Version)
		if ranges == nil {
			ranges = version.Ranges(withoutName(v.Version, product))
		}
		if ranges == nil {
			ranges, product.VersionText = []vuln.Range{{}}, cmp.Or(named(v.Version), unspecified)
		}
		for _, within := range ranges {
			add(v.Status, within)
		}
		return
	}
	whole, status := v.bounds(), v.Status
	if end := cmp.Or(v.LessThan, v.LessThanOrEqual); whole.EndExcluding+whole.EndIncluding == "" && end != "*" {
		product.VersionText = "before " + end
	}
	for _, change := range v.changesIn(whole) {
		if change.At != whole.StartIncluding {
			add(status, vuln.Range{StartIncluding: whole.StartIncluding, EndExcluding: change.At})
		}
		whole.StartIncluding, status = change.At, change.Status
	}
	add(status, whole)
}

// withoutName drops the product's name from the start of a version, as in "Gateway 4.0 through 4.2".
func withoutName(text string, product vuln.Affected) string {
	at := strings.IndexAny(text, "0123456789")
	at = strings.LastIndexAny(text[:max(at, 0)], " :") + 1
	if name := prose.Key(text[:at]); name != "" && strings.Contains(prose.Key(product.Vendor+product.Product), name) {
		return text[at:]
	}
	return text
}

func (v *cve5Version) bounds() vuln.Range {
	var r vuln.Range
	r.StartIncluding, _ = version.Bounds(v.Version)
	_, r.EndExcluding = version.Bounds(v.LessThan)
	switch {
	case strings.HasPrefix(v.LessThan, "<="):
		r.EndIncluding, r.EndExcluding = r.EndExcluding, ""
	case r.EndExcluding == "":
		_, r.EndIncluding = version.Bounds(v.LessThanOrEqual)
	}
	// Many records repeat the end, or give the fixed version, where the start belongs.
	end := cmp.Or(r.EndExcluding, r.EndIncluding)
	if order := version.Compare(r.StartIncluding, end); end != "" && v.VersionType != "git" && (order > 0 && !strings.ContainsAny(r.StartIncluding, "x*") || order == 0 && r.EndExcluding != "") {
		r.StartIncluding = ""
	}
	return r
}

// changesIn returns the changes inside a range, in order. Vendors list the
// fixes of several branches as changes, so of fixes in a row only the last counts.
func (v *cve5Version) changesIn(r vuln.Range) []cve5Change {
	if v.VersionType == "git" {
		return nil
	}
	changes := slices.SortedStableFunc(slices.Values(v.Changes), func(a, b cve5Change) int { return version.Compare(a.At, b.At) })
	var kept []cve5Change
	for i, c := range changes {
		switch _, c.At = version.Bounds(c.At); {
		case c.At == "" || version.Compare(c.At, r.StartIncluding) < 0:
		case c.Status == "unaffected" && i+1 < len(changes) && changes[i+1].Status == c.Status:
		case r.EndExcluding != "" && version.Compare(c.At, r.EndExcluding) >= 0:
		case r.EndIncluding != "" && version.Compare(c.At, r.EndIncluding) > 0:
		default:
			kept = append(kept, c)
		}
	}
	return kept
}
