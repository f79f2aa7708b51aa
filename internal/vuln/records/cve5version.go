package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/lazy"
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
	if v.mend(); v.LessThan == "" && v.LessThanOrEqual == "" {
		for _, within := range v.spelledRanges(&product) {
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

// nameWithStar is what the conversion from CVE 4 left for a range without an end, as in "log4j-core*".
var nameWithStar = lazy.Regexp(`^\pL{2}[^:.]*\*$`)

// mend writes as the schema has it what records often write otherwise.
func (v *cve5Version) mend() {
	switch end := strings.TrimSpace(cmp.Or(v.LessThan, v.LessThanOrEqual)); {
	case nameWithStar().MatchString(end) && !strings.HasPrefix(v.Version, strings.TrimSuffix(end, "*")):
		v.LessThan, v.LessThanOrEqual = "*", ""
	case end == "<" && v.LessThan != "":
		v.Version, v.LessThan = "0", v.Version
	case end == "<" || end == "<=":
		v.Version, v.LessThan, v.LessThanOrEqual = "0", "", v.Version
	}
}

// joinHalves makes one range of a start and an end that follow each other as two entries, as in records from CVE 4.
func joinHalves(versions []cve5Version) (joined []cve5Version) {
	for _, v := range versions {
		if n := len(joined); n > 0 && v.Version == unspecified {
			last, end := joined[n-1], cmp.Or(v.LessThan, v.LessThanOrEqual)
			if last.LessThan == unspecified && last.Status == v.Status && last.Changes == nil && version.Compare(last.Version, end) < 0 {
				v.Version, joined = last.Version, joined[:n-1]
			}
		}
		joined = append(joined, v)
	}
	return joined
}

var listSeparator = lazy.Regexp(`,? (and|or) |, ?`)

// spelledRanges reads an entry that has no end. It gives the product what else the words say: its platforms, or that they are unclear.
func (v *cve5Version) spelledRanges(product *vuln.Affected) []vuln.Range {
	// Alone, "0" is no version but the start of a range whose end nobody knew.
	text := named(v.Version)
	if v.Version == "*" {
		return []vuln.Range{{}}
	} else if text == "0" {
		text = ""
	}
	versions, on, hasPlatforms := strings.Cut(text, " on ")
	ranges := version.Ranges(versions)
	if ranges == nil {
		ranges = version.Ranges(withoutName(versions, *product))
	}
	platforms := listSeparator().Split(on, maxPlatforms)
	switch {
	case ranges == nil || hasPlatforms && (product.Platforms != nil || strings.ContainsAny(on, ".;")):
		ranges, product.VersionText = []vuln.Range{{}}, cmp.Or(text, unspecified)
	case hasPlatforms && !slices.ContainsFunc(platforms, meansAnyPlatform):
		product.Platforms = platforms
	}
	return ranges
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
	if starts := version.Bounds(v.Version); starts != nil {
		r.StartIncluding = starts[0]
	}
	if r.EndExcluding = highest(v.LessThan); strings.HasPrefix(v.LessThan, "<=") || r.EndExcluding == "" {
		r.EndIncluding, r.EndExcluding = cmp.Or(r.EndExcluding, highest(v.LessThanOrEqual)), ""
	}
	// Many records repeat the end, or give the fixed version, where the start belongs.
	end := cmp.Or(r.EndExcluding, r.EndIncluding)
	if order := version.Compare(r.StartIncluding, end); end != "" && v.VersionType != "git" && (order > 0 && !strings.ContainsAny(r.StartIncluding, "x*") || order == 0 && r.EndExcluding != "") {
		r.StartIncluding = ""
	}
	return r
}

// highest returns the last of the versions that a record gives as one bound, or "".
func highest(text string) string {
	all := append([]string{""}, version.Bounds(text)...)
	return all[len(all)-1]
}
