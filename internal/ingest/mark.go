package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/store"
)

// ErrTaught says that a report holds what a stricter one's review gave it, and cannot be analysed without that.
var ErrTaught = errors.New("a report holds corrections from a more strictly marked one, and must be analysed again without them")

var errOtherConfiguration = errors.New("it was analysed with another configuration; give that one, or run dossier reanalyse first")

// A Marker gives reports new markings, and keeps each correction to the reports that are marked as strictly as its own.
type Marker struct {
	Store  *store.Store
	Viewer store.Viewer
	// Analyser is called only if a report must be analysed again.
	Analyser func() Analyser
}

// Mark gives a report a marking. One that is opened up loses in the same transaction what stricter
// reviews gave it. One that is made stricter takes its corrections back from the more open ones.
func (m Marker) Mark(ctx context.Context, sha256 string, marking intel.TLP, note string) (entry intel.Entry, err error) {
	var before intel.Entry
	if err := m.Store.Read(ctx, m.Viewer, func(v *store.View) (err error) {
		before, err = v.Entry(ctx, sha256)
		return err
	}); err != nil {
		return entry, err
	}
	corrections, err := correctionsOf(ctx, m.Store)
	if err != nil {
		return entry, err
	}
	var parcel *store.Parcel
	opened := !memory.Clears(marking, before.TLP)
	if opened {
		if parcel, err = m.untaught(ctx, sha256, memory.Memory{Corrections: corrections, Marking: marking}); err != nil {
			return entry, fmt.Errorf("nothing was marked: %w", err)
		}
	}
	err = m.Store.Write(ctx, func(tx *store.Tx) (err error) {
		if entry, err = tx.Mark(ctx, m.Viewer, sha256, marking, note); err != nil {
			return err
		} else if opened && entry.Analysis != before.Analysis {
			return store.ErrUnseen
		} else if parcel == nil {
			return nil
		}
		outcome, err := tx.Revise(ctx, parcel)
		entry = outcome.Entry
		entry.Copies = before.Copies
		return err
	})
	if err != nil || opened || !slices.ContainsFunc(corrections, func(c intel.Correction) bool { return c.Report == sha256 }) {
		return entry, err
	}
	if err := m.takeBack(ctx, sha256, corrections); err != nil {
		return entry, fmt.Errorf("the report is marked, but %w", err)
	}
	return entry, nil
}

// untaught returns an analysis of a report with no corrections but a memory's, or nil if the present one is such.
func (m Marker) untaught(ctx context.Context, sha256 string, allowed memory.Memory) (*store.Parcel, error) {
	analysis, err := query(ctx, m.Store, func(v *store.View) (*intel.Report, error) { return v.Analysis(ctx, sha256) })
	if err != nil {
		return nil, err
	} else if given := analysis.Versions[memory.VersionKey]; given == "" || given == allowed.Version(analysis) {
		return nil, nil
	}
	g := New(m.Store, m.Analyser())
	blank, err := g.blank()
	if err != nil {
		return nil, err
	} else if blank.Versions[configurationKey] != analysis.Versions[configurationKey] {
		return nil, fmt.Errorf("%w, but %w", ErrTaught, errOtherConfiguration)
	}
	old, err := query(ctx, m.Store, func(v *store.View) (old stored, err error) {
		old.report, old.memory = analysis, allowed
		if old.entry, err = v.Entry(ctx, sha256); err != nil {
			return old, err
		}
		err = old.complete(ctx, v, blank)
		return old, err
	})
	if err != nil {
		return nil, err
	}
	_, parcel, err := g.again(ctx, old, blank, false)
	if err != nil {
		return nil, fmt.Errorf("%w, but %w", ErrTaught, err)
	}
	return parcel, nil
}

// takeBack analyses again the reports that some corrections reached before one report's marking became stricter.
func (m Marker) takeBack(ctx context.Context, sha256 string, before []intel.Correction) error {
	now, err := correctionsOf(ctx, m.Store)
	if err != nil {
		return err
	}
	reached, err := query(ctx, m.Store, func(v *store.View) (reached []intel.Entry, _ error) {
		taught, err := v.MadeWith(ctx, memory.VersionKey)
		for _, sum := range slices.DeleteFunc(taught, func(sum string) bool { return sum == sha256 }) {
			entry, err := v.Entry(ctx, sum)
			if err != nil {
				return nil, err
			}
			analysis, err := v.Analysis(ctx, sum)
			if err != nil {
				return nil, err
			}
			if (memory.Memory{Corrections: before, Marking: entry.TLP}).Version(analysis) != (memory.Memory{Corrections: now, Marking: entry.TLP}).Version(analysis) {
				reached = append(reached, entry)
			}
		}
		return reached, err
	})
	var failed error
	for _, entry := range reached {
		parcel, err := m.untaught(ctx, entry.SHA256, memory.Memory{Corrections: now, Marking: entry.TLP})
		if parcel != nil {
			_, err = revise(ctx, m.Store, parcel, entry.TLP)
		}
		if failed == nil {
			failed = err
		}
	}
	return errors.Join(err, failed)
}
