package store

import (
	"context"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

// A Search asks for reports by their words.
type Search struct {
	Query  fulltext.Query
	Filter Filter
	Limit  int
	// Newest orders the results as [Newest] does, and not by relevance.
	Newest bool
}

// Search returns the best matches, and whether there are more.
func (v *View) Search(ctx context.Context, search Search) (hits []intel.Hit, more bool, err error) {
	if err := v.session.store.engine.beforeSearch(ctx, v.session); err != nil {
		return nil, false, err
	}
	var ids []int64
	if search.Newest {
		newest := v.matches(search.Filter.conditions(), search.Query, `r.dated DESC, r.id DESC`, search.Limit+1)
		ids, err = column[int64](ctx, v, `SELECT id FROM (`+newest.sql+`) m ORDER BY dated DESC, id DESC`, newest.args...)
	} else {
		ids, err = v.ranked(ctx, search)
	}
	if err != nil {
		return nil, false, err
	}
	for _, id := range ids[:min(len(ids), search.Limit)] {
		entries, err := v.entries(ctx, `WHERE r.id = ?`, args{id})
		if err != nil {
			return nil, false, err
		}
		a, err := v.analysis(ctx, entries[0].SHA256)
		if err != nil {
			return nil, false, err
		}
		doc, err := v.session.store.codec.outline(a)
		if err != nil {
			return nil, false, err
		}
		hits = append(hits, intel.Hit{Entry: entries[0].Entry, Passage: search.Query.Passage(doc)})
	}
	return hits, len(ids) > search.Limit, nil
}

// matches returns a query for the id and date of the first reports, in an order, that meet some conditions and a search's words.
func (v *View) matches(where conditions, query fulltext.Query, order string, limit int) conditions {
	var with, without conditions
	checks := Filter{}.conditions()
	for _, clause := range query {
		l := v.session.store.engine.lookUp(clause.Any)
		switch {
		case !clause.Not:
			if with = with.join(" INTERSECT ", l.ids); l.check.sql != "" {
				checks = checks.join(" AND ", l.check)
			}
		case l.check.sql == "":
			without = without.join(" UNION ALL ", l.ids)
		default:
			checks = checks.and(`(r.id NOT IN (`+l.ids.sql+`) OR NOT `+l.check.sql+`)`, slices.Concat(l.ids.args, l.check.args)...)
		}
	}
	if with.sql != "" {
		where = where.and(`r.id IN (`+with.sql+`)`, with.args...)
	}
	if without.sql != "" {
		where = where.and(`r.id NOT IN (`+without.sql+`)`, without.args...)
	}
	ordered := `SELECT r.id, r.dated FROM visible r` + where.sql + ` ORDER BY ` + order
	if len(checks.args) > 0 {
		// Checked in their order, only as many are fetched as it takes to reach the limit.
		ordered = `SELECT r.id, r.dated FROM (` + ordered + ` OFFSET 0) r` + checks.sql + ` ORDER BY ` + order
	}
	return conditions{ordered + ` LIMIT ?`, slices.Concat(where.args, checks.args, args{limit})}
}
