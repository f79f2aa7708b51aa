package store

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A Filter chooses reports. All of its fields that are set must hold.
type Filter struct {
	// From and Before bound the date of publication. An undated report meets neither.
	From, Before time.Time
	// Source is part of the publisher's name or of the host that published it, in any letter case.
	Source string
	// Markings lists the markings to take. The empty one is that of an unmarked report.
	Markings []intel.TLP
	// Nodes lists groups of nodes. A report must mention one of each group.
	Nodes [][]graph.Key
	Stage intel.Stage
	// ChangedAfter resumes from an [Entry]'s Changed.
	ChangedAfter time.Time
}

// conditions gathers the parts of a WHERE clause on "visible r", or other SQL, with their arguments.
type conditions struct {
	sql  string
	args args
}

func (c conditions) and(condition string, arguments ...any) conditions {
	return c.join(" AND ", conditions{condition, arguments})
}

func (c conditions) join(operator string, next conditions) conditions {
	if c.sql == "" {
		return next
	}
	return conditions{c.sql + operator + next.sql, slices.Concat(c.args, next.args)}
}

func (f Filter) conditions() conditions {
	c := conditions{sql: " WHERE TRUE"}
	if !f.From.IsZero() {
		c = c.and(`r.published >= ?`, f.From.UnixMilli())
	}
	if !f.Before.IsZero() {
		c = c.and(`r.published < ?`, f.Before.UnixMilli())
	}
	if !f.ChangedAfter.IsZero() {
		c = c.and(`r.changed > ?`, f.ChangedAfter.UnixMilli())
	}
	if f.Source != "" {
		// A source of signs alone folds to nothing, and must not match all.
		c = c.and(`r.source_key LIKE ?`, "%"+cmp.Or(graph.Fold(f.Source), "?")+"%")
	}
	if len(f.Markings) > 0 {
		c = c.and(`r.tlp IN `+list(len(f.Markings)), argsOf(f.Markings)...)
	}
	switch f.Stage {
	case intel.StageUnreviewed:
		c = c.and(`r.reviewed IS NULL`)
	case intel.StageReviewed:
		c = c.and(`r.reviewed IS NOT NULL`)
	case intel.StagePublished:
		c = c.and(`r.id IN (SELECT p.report FROM publications p WHERE p.state = ? AND p.stamp = (SELECT MAX(stamp) FROM publications WHERE report = p.report))`, string(intel.Published))
	}
	for _, keys := range f.Nodes {
		c = c.and(`r.id IN (SELECT report FROM mentions WHERE node IN `+list(len(keys))+`)`, argsOf(keys)...)
	}
	return c
}

func sourceKey(m intel.Metadata) string {
	key := graph.Fold(m.Publisher)
	if u, err := url.Parse(m.URL); err == nil {
		key += " " + graph.Fold(u.Hostname())
	}
	return key
}
