package cli

import (
	"context"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/store"
)

type reanalyseFlags struct {
	fillFlags
	reread, queue bool
}

func newReanalyse() *cobra.Command {
	var flags reanalyseFlags
	command := &cobra.Command{
		Use:     "reanalyse [flags] [REPORT...]",
		Aliases: []string{"reanalyze"},
		Short:   "Analyse stored reports again, after an update",
		Long: `Analyse the stored reports that another version of Dossier, its models, its catalogue or your configuration analysed last.

Name reports by id, path or URL, or none for all. Earlier analyses and all decisions are kept.`,
		Example: `  dossier reanalyse
  dossier reanalyse --models my-models/
  dossier reanalyse --reread --ocr all 3fa2c19b`,
		RunE: func(command *cobra.Command, args []string) error { return runReanalyse(command.Context(), flags, args) },
	}
	flags.register(command)
	command.Flags().BoolVar(&flags.reread, "reread", false, "start from the original, not the stored text, even if nothing was updated")
	command.Flags().Lookup("only").Hidden = true
	registerQueue(command, &flags.queue)
	return command
}

func runReanalyse(ctx context.Context, flags reanalyseFlags, args []string) error {
	return flags.fill(ctx, flags.open, func(s *store.Store, ingester *ingest.Ingester) error {
		ids, err := ingest.Reports(ctx, s, args...)
		if err != nil {
			return failure{err}
		}
		var unchanged atomic.Int64
		err = flags.runAll(ctx, inputsNamed(ids), func(ctx context.Context, in *input) ([]ingest.Result, error) {
			if flags.queue {
				return ingest.One(ingest.QueueAgain(ctx, s, in.name, flags.reread))
			}
			result, err := ingester.Reanalyse(ctx, in.name, flags.reread)
			if err == nil && result.Status == ingest.Unchanged && len(args) == 0 {
				unchanged.Add(1)
				return nil, nil
			}
			return ingest.One(result, err)
		})
		if n := unchanged.Load(); n > 0 || len(ids) == 0 {
			warn(os.Stderr, "reports that were up to date: %d of %d", n, len(ids))
		}
		return err
	})
}

func inputsNamed(names []string) []*input {
	inputs := make([]*input, len(names))
	for i, name := range names {
		inputs[i] = &input{name: name}
	}
	return inputs
}
