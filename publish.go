package dossier

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
)

// The errors of publishing that callers tell apart.
var (
	// ErrUnpublished says that a report cannot be retracted, as it is not published.
	ErrUnpublished = store.ErrUnpublished
	// ErrUnseen says that a report has changed since the user saw it.
	ErrUnseen = store.ErrUnseen
)

// Publish serves a report to other systems as it now stands reviewed, under its marking. The revision is the one
// that the user saw: if the report has changed since, it fails with [ErrUnseen] and publishes nothing.
// Publishing again serves what has changed, and revokes what the report no longer holds.
func (b *Base) Publish(ctx context.Context, id string, revision int64) (p intel.Publication, err error) {
	err = b.store.Write(ctx, func(tx *store.Tx) (err error) {
		p, err = tx.Publish(ctx, b.viewer, id, revision)
		return err
	})
	return p, err
}

// Retract revokes what a report has published. A stricter marking or deleting the report does so too, and also takes its content out of the feed.
func (b *Base) Retract(ctx context.Context, id string) (p intel.Publication, err error) {
	err = b.store.Write(ctx, func(tx *store.Tx) (err error) {
		p, err = tx.Retract(ctx, b.viewer, id)
		return err
	})
	return p, err
}

// Publication says whether a report is published, and whether it has changed since.
func (b *Base) Publication(ctx context.Context, id string) (intel.Publication, error) {
	states, err := b.Publications(ctx, id)
	if err == nil && len(states) == 0 {
		err = ErrNoReport
	}
	return states[id], err
}

// Publications is like [Base.Publication] for many reports, by their ids. It leaves out those that are not found.
func (b *Base) Publications(ctx context.Context, ids ...string) (map[string]intel.Publication, error) {
	return ask(ctx, b, func(v *store.View) (map[string]intel.Publication, error) { return v.Publications(ctx, ids...) })
}

// Objects returns the STIX objects of published reports in the order in which they were added, and whether there are more.
func (b *Base) Objects(ctx context.Context, query intel.ObjectQuery) (objects []intel.PublishedObject, more bool, err error) {
	query.Limit = limit(query.Limit, 1000)
	err = b.store.Read(ctx, b.viewer, func(v *store.View) (err error) {
		objects, more, err = v.Objects(ctx, query)
		return err
	})
	return objects, more, err
}
