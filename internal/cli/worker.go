package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/queue"
	"github.com/dossier-cti/dossier/internal/store"
)

type workerFlags struct {
	fillFlags
	drain bool
}

func newWorker() *cobra.Command {
	var flags workerFlags
	command := &cobra.Command{
		Use:   "worker [flags]",
		Short: "Analyse queued reports and poll feeds, until stopped",
		Long: `Analyse the reports that were queued, and poll feeds when they are due.

On PostgreSQL, workers on any number of machines share the work. Ctrl-C or SIGTERM
lets the reports in hand finish. Others take over the work of one that is killed.`,
		Example: `  dossier worker
  dossier worker --db postgres://dossier@db.example/dossier --drain`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return runWorker(command.Context(), flags) },
	}
	flags.register(command)
	command.Flags().BoolVar(&flags.drain, "drain", false, "stop once nothing is left to do")
	return command
}

func runWorker(ctx context.Context, flags workerFlags) error {
	return flags.fill(ctx, flags.create, func(s *store.Store, ingester *ingest.Ingester) error {
		defer spaceCollections()()
		if !flags.drain {
			warn(os.Stderr, "working on %s; Ctrl-C stops", s)
		}
		failed := false
		err := queue.Work(ctx, s, ingester, queue.Options{
			Jobs: flags.jobs, Drain: flags.drain,
			Tell: func(r ingest.Result) {
				_ = flags.write(os.Stdout, r) // The work must not stop for its log.
				for _, warning := range warningsOf(r) {
					warn(os.Stderr, "%s", warning)
				}
				failed = failed || r.Status == ingest.Failed
			},
			Warn: func(err error) { warn(os.Stderr, "%v (the worker keeps trying)", err) },
		})
		switch {
		case ctx.Err() != nil && !flags.drain:
			return errRetired
		case err == nil && failed:
			return errReported
		}
		return asFailure(err)
	})
}
