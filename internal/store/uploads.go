package store

import (
	"context"
	"errors"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// uploadLife is how long an upload that is done stays in its author's list.
const uploadLife = 7 * 24 * time.Hour

// Upload queues an original on behalf of a viewer of any clearance. Bytes that are stored above
// that clearance take the same way as new ones, and cannot be given a more open marking.
func (t *Tx) Upload(ctx context.Context, viewer Viewer, original intel.Original) error {
	sum := original.SHA256()
	// A task ends in the commit that stores its report, so in this order one of the two is seen.
	waiting, err := t.waiting(ctx, sum)
	if err != nil {
		return err
	}
	stored, err := t.View(Owner("")).Entry(ctx, sum)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	known := err == nil && viewer.Sees(stored.TLP)
	if hidden := err == nil && !known || waiting.Name != "" && !viewer.Sees(waiting.Defaults.TLP); hidden && viewer.Sees(original.Defaults.TLP) {
		original.Defaults.TLP = ""
	}
	if err := t.AddTask(ctx, Task{SHA256: sum, Kind: Ingest, Name: original.Name}, &original); err != nil {
		return err
	}
	now := time.Now()
	err = t.exec(ctx, `DELETE FROM uploads WHERE author = ? AND accepted < ? AND sha256 NOT IN (SELECT sha256 FROM tasks)`, viewer.Name, now.Add(-uploadLife).UnixMilli())
	if err != nil {
		return err
	}
	return t.exec(ctx, `INSERT INTO uploads (sha256, author, level, name, accepted, started, known) VALUES (?, ?, ?, ?, ?, 0, ?) ON CONFLICT (sha256, author)
		DO UPDATE SET level = excluded.level, name = excluded.name, accepted = excluded.accepted, started = 0, known = excluded.known`,
		sum, viewer.Name, viewer.level(), original.Name, now.UnixMilli(), bit(known))
}

// Uploads returns the viewer's own, the latest first, up to a limit. One who sees all also gets everyone else's tasks.
func (v *View) Uploads(ctx context.Context, limit int) ([]intel.Upload, error) {
	return v.uploads(ctx, `ORDER BY accepted DESC, sha256 LIMIT ?`, limit)
}

// Upload returns one of the [View.Uploads], or [ErrNoUpload].
func (v *View) Upload(ctx context.Context, sha256 string) (intel.Upload, error) {
	found, err := v.uploads(ctx, `WHERE sha256 = ?`, sha256)
	if err != nil {
		return intel.Upload{}, err
	} else if len(found) == 0 {
		return intel.Upload{}, ErrNoUpload
	}
	return found[0], nil
}

func (v *View) uploads(ctx context.Context, rest string, arguments ...any) ([]intel.Upload, error) {
	query := `SELECT * FROM (
		SELECT u.sha256, u.name, u.accepted, CASE WHEN t.failed = 1 THEN 'failed' WHEN t.failed = 0 AND u.started = 1 THEN 'working'
			WHEN t.failed = 0 THEN 'waiting' WHEN u.known = 1 THEN 'known' ELSE 'stored' END, CASE WHEN t.failed = 1 THEN t.trouble ELSE '' END
		FROM uploads u LEFT JOIN tasks t ON t.sha256 = u.sha256 AND t.kind = 'ingest' WHERE u.author = ? AND u.level <= ?
		UNION ALL
		SELECT t.sha256, t.name, t.accepted, CASE WHEN t.failed = 1 THEN 'failed' ELSE 'waiting' END, t.trouble
		FROM tasks t WHERE ` + v.seesAll() + ` AND NOT EXISTS (SELECT 1 FROM uploads u WHERE u.sha256 = t.sha256 AND u.author = ? AND t.kind = 'ingest')) AS listed `
	uploads, err := collect(ctx, v, query+rest, append(args{v.viewer.Name, v.viewer.level(), v.viewer.Name}, arguments...), func(u *intel.Upload) args {
		return args{&u.SHA256, &u.Name, instant{&u.Accepted}, &u.State, &u.Reason}
	})
	if err != nil {
		return nil, err
	}
	return uploads, v.addReports(ctx, uploads)
}

// addReports gives the uploads that are done their entries, where the viewer may see those.
func (v *View) addReports(ctx context.Context, uploads []intel.Upload) error {
	done, sums := map[string]*intel.Upload{}, args{}
	for i, u := range uploads {
		if u.State == intel.UploadStored || u.State == intel.UploadKnown {
			done[u.SHA256], sums = &uploads[i], append(sums, u.SHA256)
		}
	}
	entries, err := v.entries(ctx, `WHERE r.sha256 IN `+list(len(sums)), sums)
	for _, e := range entries {
		done[e.SHA256].Report = &e.Entry
	}
	for _, u := range done {
		if u.Report == nil {
			u.State, u.Reason = intel.UploadWithheld, "it is stored under a marking above your clearance; a report without a marking counts as AMBER"
		}
	}
	return err
}

// Awaited reports whether some bytes came as an upload, whose author would know when work on them starts.
func (v *View) Awaited(ctx context.Context, sha256 string) (bool, error) {
	rows, err := column[int](ctx, v, `SELECT 1 FROM uploads WHERE sha256 = ? AND started = 0 AND `+v.seesAll(), sha256)
	return len(rows) > 0, err
}

// NoteStart records that a worker has taken up some uploaded bytes.
func (t *Tx) NoteStart(ctx context.Context, sha256 string) error {
	return t.exec(ctx, `UPDATE uploads SET started = 1 WHERE sha256 = ?`, sha256)
}

// RetryUpload lets one of a viewer's uploads wait again, if it failed.
func (t *Tx) RetryUpload(ctx context.Context, viewer Viewer, sha256 string) error {
	if upload, err := t.View(viewer).Upload(ctx, sha256); err != nil || upload.State != intel.UploadFailed {
		return err
	}
	if err := t.exec(ctx, `UPDATE uploads SET started = 0 WHERE sha256 = ?`, sha256); err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE tasks SET failed = 0, trouble = '', job = 0 WHERE sha256 = ? AND failed = 1`, sha256)
}

// DismissUpload takes one that is not pending off a viewer's list. The bytes of one that failed go too, for all who uploaded them.
func (t *Tx) DismissUpload(ctx context.Context, viewer Viewer, sha256 string) error {
	upload, err := t.View(viewer).Upload(ctx, sha256)
	switch {
	case err != nil:
		return err
	case upload.Pending():
		return errors.New("it is still being analysed; dismiss it once that has ended")
	case upload.State != intel.UploadFailed:
		return t.exec(ctx, `DELETE FROM uploads WHERE sha256 = ? AND author = ?`, sha256, viewer.Name)
	}
	return t.forgetTask(ctx, sha256)
}

// forgetTask removes the task and the uploads of some bytes.
func (t *Tx) forgetTask(ctx context.Context, sha256 string) error {
	if err := t.exec(ctx, `DELETE FROM uploads WHERE sha256 = ?`, sha256); err != nil {
		return err
	}
	return t.exec(ctx, `DELETE FROM tasks WHERE sha256 = ?`, sha256)
}
