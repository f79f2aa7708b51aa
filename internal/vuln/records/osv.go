package records

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// osv is an advisory in the format of osv.dev.
type osv struct {
	ID, Summary, Details           string
	Aliases, Upstream              []string
	Published, Modified, Withdrawn date
	Severity                       []struct{ Score string }
	Affected                       []struct {
		Package  struct{ Ecosystem, Name, PURL string }
		Severity []struct{ Score string }
		Ranges   []osvRange
		Versions []string
	}
	// Specific has no fixed form.
	Specific json.RawMessage `json:"database_specific"`
}

type osvRange struct {
	Type, Repo string
	Events     []osvEvent
}

type osvEvent struct {
	Introduced, Fixed string
	LastAffected      string `json:"last_affected"`
}

func (e osvEvent) version() string { return cmp.Or(e.Introduced, e.Fixed, e.LastAffected) }

func (o *osv) record() vuln.Record {
	r := vuln.Record{
		ID: o.ID, Rejected: !o.Withdrawn.IsZero(), Published: o.Published.Time, Modified: o.Modified.Time,
		Title: strings.TrimSpace(o.Summary), Description: o.Details,
	}
	// A distribution's advisory names the CVEs that it fixes as upstream.
	for _, id := range slices.Concat(o.Aliases, o.Upstream) {
		r.Aliases = append(r.Aliases, vuln.CleanID(id))
	}
	var github struct {
		CWE []string `json:"cwe_ids"`
	}
	_ = json.Unmarshal(o.Specific, &github) // Other databases put other things there.
	for _, id := range github.CWE {
		addCWE(&r, id)
	}
	for _, s := range o.Severity {
		r.AddVector(s.Score)
	}
	for _, a := range o.Affected {
		for _, s := range a.Severity {
			r.AddVector(s.Score)
		}
		product := vuln.Affected{Product: a.Package.Name, Ecosystem: a.Package.Ecosystem, Package: a.Package.Name, PURL: a.Package.PURL}
		before := len(r.Affected)
		for _, within := range a.Ranges {
			product.Product = cmp.Or(product.Product, within.Repo)
			within.addTo(&r, product)
		}
		if product.Product == "" {
			continue
		}
		// The list mostly spells out the ranges, but what it holds beyond them is affected too.
		const mostCompared = 32
		ranges := r.Affected[before:min(len(r.Affected), before+mostCompared)]
		for _, v := range a.Versions {
			if !slices.ContainsFunc(ranges, func(a vuln.Affected) bool { return a.VersionType != "git" && version.Within(v, a.Range) }) {
				addRange(&r.Affected, product, vuln.Range{Version: v})
			}
		}
		if len(a.Ranges)+len(a.Versions) == 0 {
			product.VersionText = unspecified
			addRange(&r.Affected, product, vuln.Range{})
		}
	}
	return r
}

func (o *osvRange) addTo(r *vuln.Record, product vuln.Affected) {
	if product.Product == "" {
		return
	}
	product.VersionType = strings.ToLower(o.Type)
	events := slices.DeleteFunc(o.Events, func(e osvEvent) bool { return e.version() == "" })
	// Events may come in any order. Where they alternate, their author's order is surer than one that ignores the ecosystem.
	if !alternate(events) && o.Type != "GIT" {
		slices.SortStableFunc(events, func(a, b osvEvent) int { return version.Compare(a.version(), b.version()) })
	}
	start, open := "", false
	for _, e := range events {
		switch {
		case e.Introduced == "" && (open || o.Type == "GIT"):
			addRange(&r.Affected, product, vuln.Range{StartIncluding: start, EndExcluding: e.Fixed, EndIncluding: e.LastAffected})
			open = false
		case e.Introduced != "" && !open:
			if start, open = e.Introduced, true; start == "0" {
				start = ""
			}
		}
	}
	if open {
		addRange(&r.Affected, product, vuln.Range{StartIncluding: start})
	}
}

func alternate(events []osvEvent) bool {
	for i, e := range events {
		if (e.Introduced != "") != (i%2 == 0) {
			return false
		}
	}
	return true
}
