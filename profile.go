package dossier

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
)

// ProfileOptions bounds the lists in a profile. Its counts always cover everything.
type ProfileOptions struct {
	// Limit is for the mentions, and for each facet's connections. It defaults to 5.
	Limit int
	// Quotes is for the reports that are quoted for each connection or link. It defaults to 1.
	Quotes int
}

// Profiles returns what the stored reports and ATT&CK say of a name, alias, ATT&CK id, CVE or indicator, defanged
// or not. One name may stand for several things, such as an actor and its malware. An unknown one gives none.
func (b *Base) Profiles(ctx context.Context, name string, options ProfileOptions) ([]intel.Profile, error) {
	return ask(ctx, b, func(v *store.View) ([]intel.Profile, error) {
		reader, err := profile.New(ctx, v, b.catalog)
		if err != nil {
			return nil, err
		}
		return reader.Profiles(ctx, name, profile.Limits{Entries: limit(options.Limit, 5), Quotes: limit(options.Quotes, 1)})
	})
}

// Rule records that two names are the same thing's or different things', or undoes that. The ruling
// needs its names and verdict, and its kind where they do not show it. Rule returns it as it was stored.
func (b *Base) Rule(ctx context.Context, ruling intel.Ruling) (intel.Ruling, error) {
	return change(ctx, b, func(tx *store.Tx) (intel.Ruling, error) {
		reader, err := profile.New(ctx, tx.View(b.viewer), b.catalog)
		if err != nil {
			return intel.Ruling{}, err
		}
		complete, secrets, err := reader.Complete(ctx, ruling)
		if err != nil {
			return intel.Ruling{}, err
		}
		return tx.Rule(ctx, b.viewer, complete, secrets)
	})
}

// Rulings returns the log of all rulings, the oldest first.
func (b *Base) Rulings(ctx context.Context) ([]intel.Ruling, error) {
	return ask(ctx, b, func(v *store.View) ([]intel.Ruling, error) { return v.Rulings(ctx) })
}
