package queue_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/queue"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

const lease = 500 * time.Millisecond

// A watched extractor calls a function before each analysis.
type watched struct {
	*dossier.Extractor
	before func()
}

func (w watched) Reread(ctx context.Context, original *intel.Original, marking intel.TLP) (*intel.Report, error) {
	w.before()
	return w.Extractor.Reread(ctx, original, marking)
}

func work(ctx context.Context, t *testing.T, s *store.Store, options queue.Options, before func()) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	options.Lease = max(options.Lease, lease)
	if err := queue.Work(ctx, s, ingest.New(s, watched{dossier.New(dossier.Options{OnlyIndicators: true}), before}), options); err != nil {
		t.Error(err)
	}
}

var check = storetest.Check

func fill(t *testing.T, s *store.Store, reports int) {
	for i := range reports {
		_, err := ingest.Queue(t.Context(), s, &intel.Original{Name: fmt.Sprint(i), Data: fmt.Appendf(nil, "It beacons to heron-%d[.]example.", i)})
		check(t, err)
	}
}

func expect(t *testing.T, s *store.Store, reports, tasks int) []store.Task {
	t.Helper()
	ids, err := ingest.Reports(t.Context(), s)
	check(t, err)
	left, err := ingest.Tasks(t.Context(), s)
	if check(t, err); len(ids) != reports || len(left) != tasks {
		t.Fatalf("got %d reports and the tasks %+v, want %d and %d", len(ids), left, reports, tasks)
	}
	return left
}

func execute(t *testing.T, s *store.Store, statement string) {
	t.Helper()
	if _, err := s.DB().ExecContext(t.Context(), statement); err != nil {
		t.Error(err)
	}
}

func each(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) { test(t, storetest.Open(t, location)) })
}

func TestWorkersShareTheWorkAndKeepTheirLeases(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		const slowLease = 2 * time.Second
		fill(t, s, 20)
		var analyses atomic.Int64
		var all, begun sync.WaitGroup
		begun.Add(2)
		for range 2 {
			// Neither goes on until the other has a report too, and each then outstays a lease.
			first := sync.OnceFunc(func() { begun.Done(); begun.Wait(); time.Sleep(slowLease * 3 / 2) })
			all.Go(func() {
				work(t.Context(), t, s, queue.Options{Drain: true, Lease: slowLease}, func() { first(); analyses.Add(1) })
			})
		}
		all.Wait()
		var again int
		check(t, s.DB().QueryRowContext(t.Context(), `SELECT COUNT(*) FROM river_job WHERE attempt > 1`).Scan(&again))
		if expect(t, s, 20, 0); analyses.Load() != 20 || again > 0 {
			t.Errorf("20 reports took %d analyses, and %d were handed out again", analyses.Load(), again)
		}
	})
}

func TestAStoppedWorkerFinishesWhatIsInHand(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		fill(t, s, 3)
		ctx, stop := context.WithCancel(t.Context())
		work(ctx, t, s, queue.Options{}, func() { stop(); time.Sleep(lease) })
		expect(t, s, 1, 2)

		// A restored backup has the tasks, and none of the jobs that they name.
		execute(t, s, `DELETE FROM river_job`)
		work(t.Context(), t, s, queue.Options{Drain: true}, func() {})
		expect(t, s, 3, 0)
	})
}

func TestAReportThatKillsWorkersIsGivenUp(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		fill(t, s, 2)
		ctx, stop := context.WithCancel(t.Context())
		work(ctx, t, s, queue.Options{}, func() { stop(); time.Sleep(lease) })
		execute(t, s, `UPDATE river_job SET state = 'running', attempt = 15, attempted_at = created_at WHERE state = 'available'`)
		work(t.Context(), t, s, queue.Options{Drain: true}, func() {})
		if task := expect(t, s, 1, 1)[0]; !task.Failed || !strings.Contains(task.Trouble, "no worker came to the end") {
			t.Errorf("got %+v", task)
		}
		_, err := ingest.OnFailed(t.Context(), s, (*store.Tx).RetryFailed)
		check(t, err)
		work(t.Context(), t, s, queue.Options{Drain: true}, func() {})
		expect(t, s, 2, 0)
	})
}

func TestAWorkerOutlastsALostConnection(t *testing.T) {
	t.Parallel()
	location := storetest.Postgres(t)
	line, s := storetest.NewLine(t, location), storetest.Open(t, location)
	fill(t, s, 30)
	var analyses, faults atomic.Int64
	options := queue.Options{Jobs: 2, Drain: true, Warn: func(err error) { t.Log(err); faults.Add(1) }}
	work(t.Context(), t, storetest.Open(t, line.Location), options, func() {
		if n := analyses.Add(1); n == 5 || n == 20 {
			line.SetDown(true)
			time.AfterFunc(2*lease, func() { line.SetDown(false) })
		}
	})
	if expect(t, s, 30, 0); faults.Load() == 0 {
		t.Error("no fault was told")
	}
}

func TestAWorkerOutlastsAFullServer(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, storetest.Postgres(t))
	fill(t, s, 3)
	// The server fails as it does on a full disk, when half of the report is written.
	execute(t, s, `CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER full_disk BEFORE INSERT ON statistics EXECUTE FUNCTION full_disk()`)
	var told string
	work(t.Context(), t, s, queue.Options{Drain: true}, func() {
		if tasks, err := ingest.Tasks(t.Context(), s); told == "" && err == nil && tasks[0].Trouble != "" {
			told = tasks[0].Trouble
			execute(t, s, `DROP TRIGGER full_disk ON statistics`)
		}
	})
	if expect(t, s, 3, 0); !strings.Contains(told, "the server's disk is full") {
		t.Errorf("the queue showed %q", told)
	}
}
