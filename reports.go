package dossier

import (
	"context"
	"errors"
	"iter"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
)

// List yields the reports that a filter chooses, the newest first. Undated reports come last.
func (b *Base) List(ctx context.Context, filter Filter) iter.Seq2[intel.Entry, error] {
	return func(yield func(intel.Entry, error) bool) {
		err := b.store.Read(ctx, b.viewer, func(v *store.View) error {
			chosen, err := b.resolve(ctx, v, filter)
			if err != nil {
				return err
			}
			for entry, err := range v.List(ctx, chosen, store.Newest) {
				if err != nil || !yield(entry, nil) {
					return err
				}
			}
			return nil
		})
		if err != nil {
			yield(intel.Entry{}, err)
		}
	}
}

// Page returns a part of [Base.List], of 100 reports unless a size is given. The first is after "", and each further one
// after the next of the one before, which is "" for the last. Reports that are added meanwhile cause no gap or repeat.
func (b *Base) Page(ctx context.Context, filter Filter, after string, size int) (entries []intel.Entry, next string, err error) {
	entries, err = askOf(ctx, b, filter, func(v *store.View, chosen store.Filter) (entries []intel.Entry, err error) {
		entries, next, err = v.Page(ctx, chosen, after, min(limit(size, 100), 1000))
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

// Find returns the one report that a user means: by six or more digits of its id, or the path or URL that it came from.
func (b *Base) Find(ctx context.Context, reference string) (intel.Entry, error) {
	return ask(ctx, b, func(v *store.View) (intel.Entry, error) { return v.Find(ctx, reference) })
}

// Report returns the analysis of the report with an id, which is its entry's SHA256. The packages under export write it.
func (b *Base) Report(ctx context.Context, id string) (*intel.Report, error) {
	return ask(ctx, b, func(v *store.View) (*intel.Report, error) { return v.Report(ctx, id) })
}

// Original returns the bytes that a report was read from.
func (b *Base) Original(ctx context.Context, id string) ([]byte, error) {
	return ask(ctx, b, func(v *store.View) ([]byte, error) { return v.Original(ctx, id) })
}

// Withheld counts the stored reports that are above the clearance.
func (b *Base) Withheld(ctx context.Context) (int, error) {
	return ask(ctx, b, func(v *store.View) (int, error) { return v.Withheld(ctx) })
}
