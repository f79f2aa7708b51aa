package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/store"
)

// maxAttempts keeps a report that brings workers down, or that the database refuses, from doing so for ever.
const maxAttempts = 15

type retryPolicy struct{}

func (retryPolicy) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(time.Duration(job.Attempt*job.Attempt) * time.Second)
}

// A taskJob points to a report's task.
type taskJob struct {
	SHA256 string `json:"sha256"`
}

func (taskJob) Kind() string { return "task" }

// InsertOpts lets polls go first, as items drop out of a feed that waits for a long backlog.
func (taskJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Priority: 2} }

// A pollJob points to a feed, by its id, as its address may hold a password.
type pollJob struct {
	Feed string `json:"feed"`
}

func (pollJob) Kind() string { return "poll" }

// InsertOpts allows a feed one job at a time.
func (pollJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
	}}}
}

func (w *worker) perform(ctx context.Context, job *river.Job[taskJob]) error {
	defer w.hold(job.ID)()
	var task store.Task
	var original *intel.Original
	var awaited bool
	err := w.store.Read(ctx, store.Owner(""), func(v *store.View) (err error) {
		if task, original, err = v.Task(ctx, job.Args.SHA256, job.ID); err == nil {
			awaited, err = v.Awaited(ctx, task.SHA256)
		}
		return err
	})
	if err == nil && awaited {
		err = w.store.Write(ctx, func(tx *store.Tx) error { return tx.NoteStart(ctx, task.SHA256) })
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil // It is done, dropped or given to another job.
	case job.Attempt > maxAttempts && task.Job != 0:
		return w.giveUp(ctx, task)
	case err == nil:
		var results []ingest.Result
		results, err = w.ingester.Perform(ctx, task, original)
		w.log.results(results...)
	}
	if w.log.fault(err); err != nil && ctx.Err() == nil {
		task.Trouble = err.Error()
		_ = w.note(ctx, task) // The fault may be that nothing can be written.
	}
	return err
}

func (w *worker) giveUp(ctx context.Context, task store.Task) error {
	reason := fmt.Errorf("given up after %d attempts: %s", maxAttempts, cmp.Or(task.Trouble, "no worker came to the end of it; look at their logs and memory"))
	task.Failed, task.Trouble = true, reason.Error()
	w.log.results(ingest.Failure(task.Name, reason))
	return w.note(ctx, task)
}

func (w *worker) note(ctx context.Context, task store.Task) error {
	return w.store.Write(ctx, func(tx *store.Tx) error { return tx.NoteTask(ctx, task) })
}

func (w *worker) poll(ctx context.Context, job *river.Job[pollJob]) error {
	defer w.hold(job.ID)()
	feeds, err := ingest.Feeds(ctx, w.store)
	// A feed stays due until a poll has come to its end.
	i := slices.IndexFunc(feeds, func(f store.Feed) bool { return f.ID() == job.Args.Feed && f.IsDue() })
	if i >= 0 && job.Attempt > maxAttempts {
		f := feeds[i]
		f.Polled, f.Due, f.Trouble = time.Now(), time.Now().Add(max(f.Every, 24*time.Hour)), "no worker came to the end of a poll; look at their logs and memory"
		f.Failures++
		err = w.store.Write(ctx, func(tx *store.Tx) error { return tx.NotePoll(ctx, f) })
	} else if i >= 0 {
		var results []ingest.Result
		results, err = w.ingester.Poll(ctx, feeds[i])
		w.log.results(results...)
	}
	w.log.fault(err)
	return err
}
