package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/review"
	"github.com/dossier-cti/dossier/internal/store/review/edit"
)

// log returns a report's decisions.
func (v *View) log(ctx context.Context, sha256 string) (review.Log, error) {
	var log review.Log
	query := `SELECT d.stamp, d.analysis, d.author, d.action, d.quote, d.detail, d.note
		FROM visible r JOIN decisions d ON d.report = r.id WHERE r.sha256 = ? ORDER BY d.stamp`
	err := v.each(ctx, query, args{sha256}, func(rows *sql.Rows) error {
		var d review.Decision
		var detail sql.RawBytes
		if err := rows.Scan(&d.Revision, &d.Analysis, &d.Author, &d.Action, &d.Replaced, &detail, &d.Note); err != nil {
			return err
		}
		if d.Action == intel.EditMark {
			d.Marking = intel.TLP(detail)
		} else if err := json.Unmarshal(detail, &d); err != nil {
			return fmt.Errorf("a stored decision cannot be read (%w); restore a backup", err)
		}
		log = append(log, d)
		return nil
	})
	return log, err
}

// record adds a decision to a report's log.
func (t *Tx) record(ctx context.Context, id int64, d *review.Decision) (err error) {
	detail := []byte(d.Marking)
	if d.Action != intel.EditMark {
		if detail, err = json.Marshal(d); err != nil {
			return err
		}
	}
	return t.insert(ctx, `decisions (report, stamp, analysis, author, action, finding, quote, detail, note)`,
		[]args{{id, d.Revision, d.Analysis, d.Author, string(d.Action), "", string(d.Replaced), string(detail), d.Note}})
}

// Edit makes one step of a review, brings what is derived into line with it, and returns what has changed since the revision seen.
func (t *Tx) Edit(ctx context.Context, viewer Viewer, sha256 string, request edit.Request) (update intel.ReviewUpdate, err error) {
	id, number, err := t.lock(ctx, viewer, sha256)
	if err != nil {
		return update, err
	}
	s, err := t.View(viewer).state(ctx, sha256)
	if err != nil {
		return update, err
	}
	if made := s.log.Through(viewer.Name, request.Key, request.Seen); made != nil {
		s.log, s.changed = made, made[len(made)-1].Revision
		return made.Update(s.reviewed(), request.Seen, s.changed), nil
	}
	d := review.Decision{Analysis: number, Author: viewer.Name, Key: request.Key, Base: s.log.Base(s.changed)}
	if d.Revision, err = t.stamp(ctx); err != nil {
		return update, err
	}
	result, err := request.Decide(s.recalled(), s.log, &d)
	if err != nil {
		return update, err
	}
	after := result.After.Report()
	d.Touched = review.Touched(result.Before, after)
	if d.Restated, err = review.Restated(result.Before, after); err != nil {
		return update, err
	}
	if err := t.record(ctx, id, &d); err != nil {
		return update, err
	}
	if err := t.changeGraph(ctx, id, result.Before, after); err != nil {
		return update, err
	}
	if err := t.describe(ctx, id, number, d.Revision, after); err != nil {
		return update, err
	}
	values, err := t.changeLessons(ctx, id, result.Taught, result.After.Lessons())
	if err != nil {
		return update, err
	}
	return append(s.log, d).Update(after, request.Seen, d.Revision), t.spread(ctx, id, values)
}

// Review returns a report as it was reviewed, with its history.
func (v *View) Review(ctx context.Context, sha256 string) (intel.Review, error) {
	s, err := v.state(ctx, sha256)
	if err != nil {
		return intel.Review{}, err
	}
	return intel.Review{Revision: s.changed, Report: s.reviewed(), History: s.log.History()}, nil
}

// Since returns what has changed in a report since a revision. If nothing has, it reads one row.
func (v *View) Since(ctx context.Context, sha256 string, seen int64) (update intel.ReviewUpdate, err error) {
	if err := v.one(ctx, `SELECT changed FROM visible WHERE sha256 = ?`, args{sha256}, &update.Revision); err != nil || update.Revision == seen {
		return update, err
	}
	s, err := v.state(ctx, sha256)
	if err != nil {
		return update, err
	}
	return s.log.Update(s.reviewed(), seen, s.changed), nil
}
