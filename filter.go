package dossier

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
)

// A Filter chooses reports. All of its fields that are set must hold.
type Filter struct {
	// From and Before bound the date of publication. An undated report meets neither.
	From, Before time.Time
	// Source is part of the publisher's name or of the host that published it, in any letter case.
	Source string
	// Markings lists the markings to take. The empty one is that of an unmarked report.
	Markings []intel.TLP
	// Entities lists what a report must mention, each as [Base.Profiles] takes it. Any of its names counts.
	Entities []string
	// Techniques lists ATT&CK's ids or names for what a report must show. A sub-technique counts for its parent.
	Techniques []string
	// Stage takes only the reports that are unreviewed, reviewed or published.
	Stage intel.Stage
}

func (b *Base) resolve(ctx context.Context, v *store.View, f Filter) (store.Filter, error) {
	chosen := store.Filter{From: f.From, Before: f.Before, Source: f.Source, Markings: f.Markings, Stage: f.Stage}
	for _, technique := range f.Techniques {
		keys := slices.Concat(profile.AttackKeys(b.catalog.Attack(), technique)...)
		if len(keys) == 0 {
			return chosen, fmt.Errorf("ATT&CK has no technique %q; give an id, such as T1059.001, or a whole name", technique)
		}
		chosen.Nodes = append(chosen.Nodes, keys)
	}
	for _, entity := range f.Entities {
		reader, err := profile.New(ctx, v, b.catalog)
		if err != nil {
			return chosen, err
		}
		keys, err := reader.Keys(ctx, entity)
		if err != nil {
			return chosen, err
		}
		chosen.Nodes = append(chosen.Nodes, keys)
	}
	return chosen, nil
}

// askOf is like [ask], for a query on the reports that a filter chooses.
func askOf[T any](ctx context.Context, b *Base, filter Filter, query func(*store.View, store.Filter) (T, error)) (T, error) {
	return ask(ctx, b, func(v *store.View) (none T, _ error) {
		chosen, err := b.resolve(ctx, v, filter)
		if err != nil {
			return none, err
		}
		return query(v, chosen)
	})
}

// All is the limit that leaves nothing out.
const All = 1 << 30

func limit(given, usual int) int { return cmp.Or(min(max(given, 0), All), usual) }
