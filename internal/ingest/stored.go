package ingest

import (
	"context"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/store"
)

// stored is what the knowledge base holds of a report.
type stored struct {
	entry    intel.Entry
	original *intel.Original
	// report has the Meanings of the encoder in use, whose name is empty if there is none.
	report *intel.Report
}

func load(ctx context.Context, v *store.View, sum, encoder string) (old stored, err error) {
	if old.entry, err = v.Entry(ctx, sum); err != nil {
		return old, err
	}
	if old.original, err = v.Received(ctx, sum); err != nil {
		return old, err
	}
	if old.report, err = v.Analysis(ctx, sum); err != nil {
		return old, err
	}
	old.report.Meanings, err = v.Meanings(ctx, old.report.Document, encoder)
	return old, err
}

// isCurrent reports whether the present program, models and names made a report's last analysis.
func (g *Ingester) isCurrent(ctx context.Context, sum string, blank *intel.Report) (bool, error) {
	m, err := g.names.latest(ctx, g.store)
	if err != nil {
		return false, err
	}
	return query(ctx, g.store, func(v *store.View) (bool, error) {
		entry, err := v.Entry(ctx, sum)
		if err != nil {
			return false, err
		}
		versions, err := v.Versions(ctx, sum)
		if err != nil || !sameParts(entry, versions, blank) {
			return false, err
		}
		if overtaught, err := v.IsOvertaught(ctx, sum); err != nil || overtaught {
			return false, err
		}
		if m.IsEmpty() || !hasModels(versions) {
			return versions[memory.VersionKey] == "", nil
		}
		analysis, err := v.Analysis(ctx, sum)
		return err == nil && versions[memory.VersionKey] == memory.Version(m.Names(analysis.Document, entry.TLP)), err
	})
}

const configurationKey = "configuration"

func sameParts(entry intel.Entry, versions map[string]string, blank *intel.Report) bool {
	for part, present := range blank.Versions {
		// No model has a part in a bundle's findings.
		if used, ok := versions[part]; used != present && (ok || entry.Format != stiximport.Format) {
			return false
		}
	}
	// A configuration that is gone is a change too.
	return versions[configurationKey] == blank.Versions[configurationKey]
}

// Reports returns the ids of those that some references name, or of all if none is given.
func Reports(ctx context.Context, s *store.Store, references ...string) ([]string, error) {
	return query(ctx, s, func(v *store.View) (ids []string, _ error) {
		for _, reference := range references {
			entry, err := v.Find(ctx, reference)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", fetch.WithoutCredentials(reference), err)
			}
			ids = append(ids, entry.SHA256)
		}
		if len(references) > 0 {
			return ids, nil
		}
		for entry, err := range v.List(ctx, store.Filter{}, store.Newest) {
			if err != nil {
				return nil, err
			}
			ids = append(ids, entry.SHA256)
		}
		return ids, nil
	})
}
