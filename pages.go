package dossier

import (
	"context"
	"errors"
	"iter"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
)

// Page returns a part of [Base.List], of 100 reports unless a size is given. The first is after "", and each further one
// after the next of the one before, which is "" for the last. Reports that are added meanwhile cause no gap or repeat.
func (b *Base) Page(ctx context.Context, filter Filter, after string, size int) (entries []intel.Entry, next string, err error) {
	entries, err = ask(ctx, b, func(v *store.View) (entries []intel.Entry, _ error) {
		chosen, err := b.resolve(ctx, v, filter)
		if err == nil {
			entries, next, err = v.Page(ctx, chosen, after, min(limit(size, 100), 1000))
		}
		return entries, err
	})
	return entries, next, err
}

// Reports chooses reports by a filter now, and yields each as it is when its turn comes, as [Base.Report] does.
// It holds no transaction between two, so the caller may be slow.
func (b *Base) Reports(ctx context.Context, filter Filter) (iter.Seq2[*intel.Report, error], error) {
	var ids []string
	for entry, err := range b.List(ctx, filter) {
		if err != nil {
			return nil, err
		}
		ids = append(ids, entry.SHA256)
	}
	return func(yield func(*intel.Report, error) bool) {
		for _, id := range ids {
			if report, err := b.Report(ctx, id); !errors.Is(err, ErrNoReport) && !yield(report, err) {
				return
			}
		}
	}, nil
}

// Gists says what some reports are about, by their ids: the actors, campaigns, malware, vulnerabilities and sectors of each, in the order of its text.
func (b *Base) Gists(ctx context.Context, ids ...string) (map[string][]intel.Node, error) {
	kinds := []intel.EntityKind{intel.Actor, intel.Campaign, intel.Malware, intel.Vulnerability, intel.Sector}
	return ask(ctx, b, func(v *store.View) (map[string][]intel.Node, error) { return v.Gists(ctx, kinds, ids...) })
}
