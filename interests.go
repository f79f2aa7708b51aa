package dossier

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/interest"
	"github.com/dossier-cti/dossier/internal/store"
)

// Interests returns the team's sectors, countries and products.
func (b *Base) Interests(ctx context.Context) (intel.Interests, error) {
	return ask(ctx, b, func(v *store.View) (intel.Interests, error) { return v.Interests(ctx) })
}

// SetInterests replaces the team's interests, and returns them as they were stored:
// "banks" as "Financial services", and "DE" as "Germany". A region counts as a country.
func (b *Base) SetInterests(ctx context.Context, interests intel.Interests) (intel.Interests, error) {
	interests, err := interest.Usual(b.catalog, interests)
	if err != nil {
		return intel.Interests{}, err
	}
	return interests, b.store.Write(ctx, func(tx *store.Tx) error { return tx.SetInterests(ctx, interests) })
}

// Sectors returns the names of the sectors that reports are read for.
func Sectors() []string { return catalog.SectorNames() }

// RankOptions configures [Base.Rank].
type RankOptions struct {
	Filter
	// Among is how many of the last reports to be stored are ranked. It defaults to 300, so that old reports leave the top.
	Among int
	// Skip and Limit choose a page of them. Limit defaults to 50, and is 500 at most.
	Skip, Limit int
}

// Rank returns the latest reports, those that most touch the team's interests first, each with its reasons.
// Without interests the last to be stored comes first. It also returns how many were ranked.
func (b *Base) Rank(ctx context.Context, options RankOptions) (page []intel.Ranked, ranked int, err error) {
	page, err = askOf(ctx, b, options.Filter, func(v *store.View, filter store.Filter) ([]intel.Ranked, error) {
		interests, err := v.Interests(ctx)
		if err != nil {
			return nil, err
		}
		batch, err := v.Latest(ctx, filter, limit(options.Among, 300))
		if ranked = len(batch.Rows); err != nil {
			return nil, err
		}
		return interest.Rank(ctx, b.catalog, interests, batch, max(options.Skip, 0), min(limit(options.Limit, 50), 500))
	})
	return page, ranked, err
}
