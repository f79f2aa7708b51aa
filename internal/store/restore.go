package store

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/dossier-cti/dossier/internal/store/review"
)

// Restore fills an empty knowledge base from a backup of either database, whole or not at all. It returns the number of reports.
func (s *Store) Restore(ctx context.Context, backup io.Reader) (reports int, err error) {
	err = s.Write(ctx, func(t *Tx) error {
		if err := t.claimEmpty(ctx); err != nil {
			return err
		}
		if err := s.engine.beforeRestore(ctx, t.session); err != nil {
			return err
		}
		if err := readBackup(backup, func(into string, row args) error { return t.insert(ctx, into, []args{row}) }); err != nil {
			return err
		}
		// A file without the clock's one row would leave a knowledge base that takes no change.
		if clocks, err := column[int64](ctx, t, `SELECT stamp FROM clock`); err != nil || len(clocks) != 1 {
			return cmp.Or(err, errDamagedBackup)
		}
		type report struct {
			id  int64
			sum string
		}
		rows, err := collect(ctx, t, `SELECT id, sha256 FROM reports ORDER BY id`, nil, func(r *report) args { return args{&r.id, &r.sum} })
		if reports = len(rows); err != nil {
			return err
		}
		for _, r := range rows {
			if err := t.derive(ctx, r.id, r.sum); err != nil {
				return err
			}
		}
		return s.engine.afterRestore(ctx, t.session)
	})
	return reports, err
}

// claimEmpty makes sure that nothing is stored, and removes the clock's row to make room for the backup's.
func (t *Tx) claimEmpty(ctx context.Context) error {
	if _, err := t.stamp(ctx); err != nil {
		return err
	}
	if err := t.exec(ctx, `DELETE FROM clock`); err != nil {
		return err
	}
	for _, table := range keptTables() {
		if rows, err := column[int](ctx, t, `SELECT 1 FROM `+table+` LIMIT 1`); err != nil {
			return err
		} else if len(rows) > 0 {
			return t.store.Explain(errors.New("it is not empty, so it was left as it is; restore into a new file or database, named with --db"))
		}
	}
	return nil
}

// derive makes all that a backup leaves out of a report.
func (t *Tx) derive(ctx context.Context, id int64, sum string) error {
	s, err := t.View(Owner("")).state(ctx, sum)
	if err != nil {
		return err
	}
	if err := t.addLessons(ctx, id, review.Replay(s.recalled(), s.log).Lessons()); err != nil {
		return err
	}
	reviewed := s.reviewed()
	index := t.store.indexText(reviewed)
	if err := t.addGraph(ctx, id, reviewed); err != nil {
		return err
	}
	if err := t.addText(ctx, id, index); err != nil {
		return err
	}
	return t.addCopies(ctx, id, index.sketch)
}
