package store

import (
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
)

// A name that one review gives is looked for when other reports are analysed, so only a new analysis takes
// it back. The store records who taught each analysis, and thus knows which need one, also after a crash.

// ErrOvertaught refuses a change that would leave a report with names from a review that its readers may not know of.
var ErrOvertaught = errors.New("a report holds names from the review of a deleted or more strictly marked one, and must be analysed again without them")

// overtaught selects the reports "r" that hold such names. A name from an unmarked report may reach any other, but not its aliases.
const overtaught = `SELECT DISTINCT r.sha256 FROM taught x JOIN visible r ON r.id = x.report LEFT JOIN reports t ON t.id = x.teacher
	WHERE (t.id IS NULL OR t.level > r.level AND (t.tlp <> '' OR x.aliases = 1))`

// Overtaught returns the ids of the reports that need a new analysis, for the reason that [ErrOvertaught] gives.
func (v *View) Overtaught(ctx context.Context) ([]string, error) {
	return column[string](ctx, v, overtaught+` ORDER BY r.sha256`)
}

// IsOvertaught reports whether a report is among the [View.Overtaught].
func (v *View) IsOvertaught(ctx context.Context, sha256 string) (bool, error) {
	sums, err := column[string](ctx, v, overtaught+` AND r.sha256 = ?`, sha256)
	return len(sums) > 0, err
}

func (t *Tx) refuseOvertaught(ctx context.Context, sha256 string) error {
	if is, err := t.View(Owner("")).IsOvertaught(ctx, sha256); err != nil || !is {
		return err
	}
	return ErrOvertaught
}

// addTaught records who taught a parcel's analysis. It fails if one of them was deleted or marked meanwhile. The clock must be held.
func (t *Tx) addTaught(ctx context.Context, id int64, p *Parcel) error {
	for _, c := range p.Names {
		err := t.exec(ctx, `INSERT INTO taught (report, teacher, aliases) VALUES (?, (SELECT id FROM reports WHERE sha256 = ?), ?)`, id, c.Report, bit(len(c.Aliases) > 0))
		if err != nil {
			return err
		}
	}
	if len(p.Names) == 0 {
		return nil
	}
	return t.refuseOvertaught(ctx, p.report.Document.Source.SHA256)
}

// Names returns the [View.Corrections] of names.
func (v *View) Names(ctx context.Context) ([]intel.Correction, error) {
	return v.corrections(ctx, `c.lesson = 'name'`)
}

// NamesVersion returns a number that grows whenever the [View.Names] change.
func (v *View) NamesVersion(ctx context.Context) (version int64, err error) {
	err = v.one(ctx, `SELECT names FROM clock`, nil, &version)
	return version, err
}

func (t *Tx) noteNames(ctx context.Context) error {
	return t.exec(ctx, `UPDATE clock SET names = names + 1`)
}
