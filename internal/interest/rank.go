package interest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// The points of a report's first reason of a kind. Each further one gives the least,
// so that a long list of countries does not outweigh a country with a sector.
const attacked, named = 4, 1

// Rank returns a part of a batch in the order of the team's interests. Of equals, the last to be stored comes first.
func Rank(ctx context.Context, c *catalog.Catalog, interests intel.Interests, batch store.Batch, skip, limit int) ([]intel.Ranked, error) {
	reasons, err := reasonsFor(ctx, c, interests, batch)
	if err != nil {
		return nil, err
	}
	scores := map[int64]int{}
	for row, all := range reasons {
		scores[row] = weigh(all)
	}
	rows := slices.Clone(batch.Rows)
	slices.SortStableFunc(rows, func(a, b int64) int { return cmp.Compare(scores[b], scores[a]) })
	rows = rows[min(skip, len(rows)):]
	rows = rows[:min(limit, len(rows))]
	entries, err := batch.Entries(ctx, rows)
	ranked := make([]intel.Ranked, len(rows))
	for i, row := range rows {
		ranked[i] = intel.Ranked{Entry: entries[row], Score: scores[row], Reasons: reasons[row]}
	}
	return ranked, err
}

// A probe looks for one way in which reports touch an interest.
type probe struct {
	intel.RankReason
	find func() ([]store.Touch, error)
}

// probes lists an interest's strongest way first. In a text, "{}" stands for what was found.
func probes(ctx context.Context, c *catalog.Catalog, interests intel.Interests, batch store.Batch) (all []probe) {
	add := func(kind, name, text string, points int, find func() ([]store.Touch, error)) {
		all = append(all, probe{intel.RankReason{Kind: kind, Interest: name, Text: text, Points: points}, find})
	}
	targets := func(kind, name string, keys ...graph.Key) {
		add(kind, name, "targets {}", attacked, func() ([]store.Touch, error) { return batch.Targeting(ctx, keys) })
	}
	for _, name := range interests.Sectors {
		targets("sector", name, graph.Named(intel.Sector, name))
	}
	for _, name := range interests.Countries {
		targets("country", name, placeKeys(c, name)...)
	}
	for _, name := range interests.Products {
		add("product", name, "{} affects "+name, attacked, func() ([]store.Touch, error) { return batch.Exposing(ctx, name) })
		targets("product", name, productKeys(c, name)...)
		if phrase := fulltext.Parse(`"` + strings.ReplaceAll(name, `"`, " ") + `"`); len(phrase) > 0 {
			add("product", name, "names "+name, named, func() ([]store.Touch, error) { return batch.Naming(ctx, phrase[0].Any) })
		}
	}
	return all
}

// reasonsFor gives each report one reason for each interest that it touches.
func reasonsFor(ctx context.Context, c *catalog.Catalog, interests intel.Interests, batch store.Batch) (map[int64][]intel.RankReason, error) {
	reasons := map[int64][]intel.RankReason{}
	for _, p := range probes(ctx, c, interests, batch) {
		touches, err := p.find()
		if err != nil {
			return nil, err
		}
		for _, t := range touches {
			if !slices.ContainsFunc(reasons[t.Row], func(r intel.RankReason) bool { return r.Kind == p.Kind && r.Interest == p.Interest }) {
				reason := p.RankReason
				reason.Text = strings.Replace(reason.Text, "{}", t.Name, 1)
				reasons[t.Row] = append(reasons[t.Row], reason)
			}
		}
	}
	return reasons, nil
}

// weigh settles the points of a report's reasons, sorts them, and returns the sum.
func weigh(reasons []intel.RankReason) (score int) {
	weightier := func(a, b intel.RankReason) int { return cmp.Compare(b.Points, a.Points) }
	slices.SortStableFunc(reasons, weightier)
	seen := map[string]bool{}
	for i := range reasons {
		if seen[reasons[i].Kind] {
			reasons[i].Points = named
		}
		seen[reasons[i].Kind], score = true, score+reasons[i].Points
	}
	slices.SortStableFunc(reasons, weightier)
	return score
}
