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
	Introduced, Fixed, Limit string
	LastAffected             string `json:"last_affected"`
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
		ecosystem, _ := vuln.ParseEcosystem(a.Package.Ecosystem)
		before, order := len(r.Affected), version.OrderOf(ecosystem)
		for _, within := range a.Ranges {
			product.Product = cmp.Or(product.Product, within.Repo)
			within.addTo(&r, product, order)
		}
		if product.Product == "" {
			continue
		}
		// The list mostly spells out the ranges, but what it holds beyond them is affected too.
		const mostCompared = 16
		ranges := r.Affected[before:min(len(r.Affected), before+mostCompared)]
		for _, v := range a.Versions {
			holds := func(a vuln.Affected) bool {
				inside, _ := order.Contains(a.Range, v)
				return inside && a.VersionType != "git"
			}
			if len(r.Affected) <= MaxAffected && !slices.ContainsFunc(ranges, holds) {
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

func (o *osvRange) addTo(r *vuln.Record, product vuln.Affected, order version.Order) {
	if product.Product == "" {
		return
	}
	product.VersionType = strings.ToLower(o.Type)
	limit := o.limit(order)
	add := func(within vuln.Range) {
		if end := within.EndExcluding + within.EndIncluding; limit != "" && (end == "" || order.Compare(end, limit) >= 0) {
			within.EndExcluding, within.EndIncluding = limit, ""
		}
		if limit == "" || order.Compare(within.StartIncluding, limit) < 0 {
			addRange(&r.Affected, product, within)
		}
	}
	start, open := "", false
	for _, e := range o.timeline(order) {
		switch {
		case e.Introduced == "" && (open || o.Type == "GIT"):
			add(vuln.Range{StartIncluding: start, EndExcluding: e.Fixed, EndIncluding: e.LastAffected})
			open = false
		case e.Introduced != "" && !open:
			if start, open = e.Introduced, true; start == "0" {
				start = ""
			}
		}
	}
	if open {
		add(vuln.Range{StartIncluding: start})
	}
}

// limit returns the version below which the range speaks, or "" if there is none. Commits cannot be put in order, so theirs only end it.
func (o *osvRange) limit(order version.Order) (highest string) {
	for _, e := range o.Events {
		if o.Type == "GIT" || strings.Contains(e.Limit, "*") {
			return ""
		} else if e.Limit != "" && (highest == "" || order.Compare(e.Limit, highest) > 0) {
			highest = e.Limit
		}
	}
	return highest
}

// timeline returns the events that start and end ranges, in order.
func (o *osvRange) timeline(order version.Order) (events []osvEvent) {
	for _, e := range o.Events {
		if o.Type == "GIT" && !strings.Contains(e.Limit, "*") {
			e.Fixed = cmp.Or(e.Fixed, e.Limit)
		}
		if e.version() != "" {
			events = append(events, e)
		}
	}
	// Events may come in any order. Where they come in pairs, those are surer than an order that may be a guess.
	if inPairs(events, order) || o.Type == "GIT" {
		return events
	}
	slices.SortStableFunc(events, func(a, b osvEvent) int {
		// "0" is below even its own pre-releases, and one range may start at the fix of another.
		return cmp.Or(first(a.Introduced == "0", b.Introduced == "0"), order.Compare(a.version(), b.version()),
			first(a.Fixed != "", b.Fixed != ""), first(a.Introduced != "", b.Introduced != ""))
	})
	return events
}

// first sorts what is true before what is false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// inPairs reports whether starts and ends alternate, with no end that is known to lie before its start.
func inPairs(events []osvEvent, order version.Order) bool {
	for i, e := range events {
		if (e.Introduced != "") != (i%2 == 0) {
			return false
		} else if i%2 == 0 || events[i-1].Introduced == "0" {
			continue
		}
		if sign, known := order(e.version(), events[i-1].Introduced); known && sign < 0 {
			return false
		}
	}
	return true
}
