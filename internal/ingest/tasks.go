package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/store"
)

// Queue leaves an original to the workers, unless it is stored with a full analysis. Once it returns, the knowledge base holds the bytes.
func Queue(ctx context.Context, s *store.Store, original *intel.Original) (Result, error) {
	task := store.Task{SHA256: original.SHA256(), Kind: store.Ingest, Name: original.Name}
	k, err := meet(ctx, s, task.SHA256)
	result := Result{Input: original.Name, Status: Known, Report: &k.entry}
	if err == nil && k.lacks(original) {
		err = s.Write(ctx, func(tx *store.Tx) error {
			if err := k.restrict(ctx, importer(), original, &result)(tx); err != nil {
				return err
			}
			return queueOvertaught(ctx, tx)
		})
	}
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrOvertaught):
	case err != nil || !k.partial:
		return result, err
	}
	return Result{Input: original.Name, Status: Queued}, s.Write(ctx, func(tx *store.Tx) error { return tx.AddTask(ctx, task, original) })
}

// queueOvertaught leaves [Ingester.TakeBack] to the workers.
func queueOvertaught(ctx context.Context, tx *store.Tx) error {
	sums, err := tx.View(importer()).Overtaught(ctx)
	for _, sum := range sums {
		if err := tx.AddTask(ctx, store.Task{SHA256: sum, Kind: store.Reanalyse, Name: intel.ShortID(sum)}, nil); err != nil {
			return err
		}
	}
	return err
}

// QueueAgain leaves it to the workers to [Ingester.Reanalyse] a stored report.
func QueueAgain(ctx context.Context, s *store.Store, sha256 string, reread bool) (Result, error) {
	entry, err := entryOf(ctx, s, sha256)
	if errors.Is(err, store.ErrNotFound) {
		return Failure(intel.ShortID(sha256), err), nil
	} else if err != nil {
		return Result{}, err
	}
	task := store.Task{SHA256: sha256, Kind: store.Reanalyse, Name: entry.Name}
	if reread {
		task.Kind = store.Reread
	}
	return Result{Input: entry.Name, Status: Queued, Report: &entry}, s.Write(ctx, func(tx *store.Tx) error { return tx.AddTask(ctx, task, nil) })
}

// Perform does a task, and ends it or records why it failed.
func (g *Ingester) Perform(ctx context.Context, task store.Task, original *intel.Original) (results []Result, err error) {
	end := func(tx *store.Tx) error { return tx.EndTask(ctx, task) }
	switch {
	case task.Kind == store.Reanalyse, task.Kind == store.Reread:
		results, err = One(g.Reanalyse(ctx, task.SHA256, task.Kind == store.Reread))
	case task.Kind != store.Ingest:
		results = []Result{Failure(task.Name, fmt.Errorf("a newer release of Dossier asked to %q it; upgrade the workers", task.Kind))}
	case feed.Resembles(original.Data):
		results, err = g.addFeed(ctx, original, feed.Site, importer())
	default:
		// The commonest task ends with its report, and so costs one commit.
		if results, err = One(g.add(ctx, importer(), original, end)); err == nil && results[0].Status != Failed {
			return results, nil
		}
	}
	if err != nil {
		return results, err
	}
	if i := slices.IndexFunc(results, func(r Result) bool { return r.Status == Failed }); i >= 0 {
		task.Failed, task.Trouble = true, results[i].Reason
		return results, g.store.Write(ctx, func(tx *store.Tx) error { return tx.NoteTask(ctx, task) })
	}
	return results, g.store.Write(ctx, end)
}

// Tasks returns those that wait or failed, the oldest first.
func Tasks(ctx context.Context, s *store.Store) ([]store.Task, error) {
	return query(ctx, s, func(v *store.View) ([]store.Task, error) { return v.Tasks(ctx) })
}

// OnFailed commits [store.Tx.RetryFailed] or [store.Tx.DropFailed].
func OnFailed(ctx context.Context, s *store.Store, change func(*store.Tx, context.Context) (int, error)) (n int, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		n, err = change(tx, ctx)
		return err
	})
	return n, err
}
