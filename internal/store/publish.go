package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/publish"
)

// ErrUnpublished says that there is nothing to retract.
var ErrUnpublished = errors.New("the report is not published, so there is nothing to retract")

// ErrUnseen says that a report has changed since the user saw it.
var ErrUnseen = errors.New("the report has changed since you saw it; look at it again")

// Publish brings the feed into line with a report as it was reviewed, unless it is no longer at the revision that the viewer saw.
func (t *Tx) Publish(ctx context.Context, viewer Viewer, sha256 string, revision int64) (intel.Publication, error) {
	id, entry, err := t.lockEntry(ctx, viewer, sha256)
	if err != nil {
		return intel.Publication{}, err
	} else if entry.Changed.UnixMilli() != revision {
		return intel.Publication{}, ErrUnseen
	}
	report, err := t.View(viewer).Report(ctx, sha256)
	if err != nil {
		return intel.Publication{}, err
	}
	// The feed dates its own versions, but an object must have been created at the same time as in an export.
	first := slices.MinFunc([]time.Time{report.FirstAnalysed(), entry.Added}, time.Time.Compare)
	report.Created, report.Analysed, report.Modified = first, first, intel.Modifications{}
	// A platform would show an object without a marking to all of its users.
	report.Document.TLP = cmp.Or(entry.TLP, intel.TLPAmber)
	snapshot, err := publish.Snapshot(report, level(entry.TLP))
	if err != nil {
		return intel.Publication{}, err
	}
	held, err := t.heldObjects(ctx, id)
	if err != nil {
		return intel.Publication{}, err
	}
	if err := publish.Rename(snapshot, held, func(ids []string) ([]string, error) { return t.revokedIDs(ctx, ids) }); err != nil {
		return intel.Publication{}, err
	}
	return t.republish(ctx, id, snapshot, intel.Publication{Report: sha256, State: intel.Published, By: viewer.Name, Revision: revision, TLP: entry.TLP})
}

// Retract revokes all that a report has put in the feed.
func (t *Tx) Retract(ctx context.Context, viewer Viewer, sha256 string) (intel.Publication, error) {
	id, entry, err := t.lockEntry(ctx, viewer, sha256)
	if err != nil {
		return intel.Publication{}, err
	}
	last, err := t.View(viewer).Publications(ctx, sha256)
	if err != nil {
		return intel.Publication{}, err
	} else if last[sha256].State != intel.Published {
		return intel.Publication{}, ErrUnpublished
	}
	return t.republish(ctx, id, nil, intel.Publication{Report: sha256, State: intel.Retracted, By: viewer.Name, Revision: entry.Changed.UnixMilli(), TLP: entry.TLP})
}

func (t *Tx) lockEntry(ctx context.Context, viewer Viewer, sha256 string) (id int64, entry Entry, err error) {
	if id, _, err = t.lock(ctx, viewer, sha256); err == nil {
		entry, err = t.View(viewer).Entry(ctx, sha256)
	}
	return id, entry, err
}

// republish serves a snapshot in place of the last one, and logs that.
func (t *Tx) republish(ctx context.Context, id int64, snapshot []publish.Object, p intel.Publication) (intel.Publication, error) {
	now, plan, err := t.planFeed(ctx, id, func(held []publish.Object, now int64) (publish.Plan, error) {
		return publish.Update(held, snapshot, now)
	})
	if err == nil {
		err = t.changeFeed(ctx, id, plan)
	}
	if err != nil {
		return p, err
	}
	p.Time, p.Served, p.Revoked = timeOf(now), len(plan.Serve), len(plan.Revoke)
	return p, t.insert(ctx, `publications (report, stamp, author, state, revision, tlp, served, revoked)`,
		[]args{{id, now, p.By, string(p.State), p.Revision, string(p.TLP), p.Served, p.Revoked}})
}

// conceal withdraws a report from the feed if any of it is there below a level, and leaves no content behind.
func (t *Tx) conceal(ctx context.Context, id int64, least int) error {
	if open, err := column[int](ctx, t, `SELECT 1 FROM objects WHERE report = ? AND level < ? LIMIT 1`, id, least); err != nil || len(open) == 0 {
		return err
	}
	now, plan, err := t.planFeed(ctx, id, publish.Conceal)
	if err == nil {
		err = t.changeFeed(ctx, 0, plan)
	}
	if err != nil {
		return err
	}
	return t.exec(ctx, `INSERT INTO publications (report, stamp, author, state, revision, tlp, served, revoked)
		SELECT r.id, ?, '', ?, r.changed, r.tlp, 0, ? FROM reports r
		WHERE r.id = ? AND (SELECT state FROM publications WHERE report = r.id ORDER BY stamp DESC LIMIT 1) = ?`,
		now, string(intel.Retracted), len(plan.Revoke), id, string(intel.Published))
}

// Publications returns, by their ids, the states of those of some reports that the viewer may see.
func (v *View) Publications(ctx context.Context, sha256s ...string) (map[string]intel.Publication, error) {
	states := map[string]intel.Publication{}
	for some := range slices.Chunk(sha256s, keysAtOnce) {
		query := `SELECT r.sha256, r.changed, COALESCE(p.state, ?), COALESCE(p.author, ''), COALESCE(p.revision, 0), COALESCE(p.tlp, ''), COALESCE(p.served, 0), COALESCE(p.revoked, 0), p.stamp
			FROM visible r LEFT JOIN publications p ON p.report = r.id AND p.stamp = (SELECT MAX(stamp) FROM publications WHERE report = r.id) WHERE r.sha256 IN ` + list(len(some))
		err := v.each(ctx, query, append(args{string(intel.Unpublished)}, argsOf(some)...), func(rows *sql.Rows) error {
			var p intel.Publication
			var revision int64
			var stamp sql.NullInt64
			err := rows.Scan(&p.Report, &revision, &p.State, &p.By, &p.Revision, &p.TLP, &p.Served, &p.Revoked, &stamp)
			p.Time, p.Changed = dateOf(stamp), p.State == intel.Published && p.Revision != revision
			states[p.Report] = p
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return states, nil
}
