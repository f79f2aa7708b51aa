package queue

import (
	"cmp"
	"context"
	"database/sql"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/store"
)

// Options configures [Work].
type Options struct {
	// Jobs is how many reports are worked on at once. It defaults to 1.
	Jobs int
	// Drain ends the work once no task waits and no feed is due.
	Drain bool
	// Tell is given each result, and Warn each fault that the worker waits out. They are called one at a time, and may be nil.
	Tell func(ingest.Result)
	Warn func(error)
	// Lease is how long a job stays with a worker that shows no sign of life. It defaults to 10 seconds.
	Lease time.Duration
}

// grace is how long a worker that is asked to stop may go on with the reports in hand.
const grace = 20 * time.Second

type worker struct {
	Options
	dialect
	store    *store.Store
	ingester *ingest.Ingester
	client   *river.Client[*sql.Tx]
	// held has the ids of the jobs in hand.
	held sync.Map
	log  log
}

// Work does tasks and polls feeds until the context ends. It outlasts a database that is out of reach or full.
func Work(ctx context.Context, s *store.Store, ingester *ingest.Ingester, options Options) (err error) {
	options.Jobs, options.Lease = max(options.Jobs, 1), cmp.Or(options.Lease, 10*time.Second)
	w := &worker{Options: options, dialect: dialectOf(s), store: s, ingester: ingester, log: log{tell: options.Tell, warn: options.Warn}}
	if err := migrate(ctx, w.driver); err != nil {
		return s.Explain(err)
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(w.perform))
	river.AddWorker(workers, river.WorkFunc(w.poll))
	w.client, err = river.NewClient(w.driver, &river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: min(w.Jobs, river.QueueNumWorkersMax)}},
		// The usual pause between fetches is longer than most reports take.
		FetchCooldown: time.Millisecond, PollOnly: true,
		// Someone may be watching an upload.
		FetchPollInterval: 200 * time.Millisecond,
		// The readers have their own limits of time, and leases find the jobs of the dead.
		JobTimeout: -1, SoftStopTimeout: grace, RetryPolicy: retryPolicy{}, CompletedJobRetentionPeriod: time.Minute,
		// What River would log of the database, the sweep meets too, and explains.
		Logger: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		return err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	// With jobs made first, the first fetch finds them.
	if err := w.sweep(ctx); err != nil {
		return err
	}
	if err := w.client.Start(running); err != nil {
		return s.Explain(err)
	}
	w.tend(running, stop)
	return nil
}

// tend sweeps until River has stopped, and renews the leases also while it is stopping.
func (w *worker) tend(ctx context.Context, stop func()) {
	sweeps := time.NewTicker(w.Lease / 5)
	defer sweeps.Stop()
	sweep := func() {
		timed, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		w.log.fault(w.sweep(timed))
	}
	var looks <-chan time.Time
	if w.Drain {
		looks = time.Tick(200 * time.Millisecond)
	}
	for {
		select {
		case <-w.client.Stopped():
			return
		case <-sweeps.C:
			sweep()
		case <-w.store.Nudges():
			sweep()
		case <-looks:
			if w.drained(ctx) {
				stop()
			}
		}
	}
}
