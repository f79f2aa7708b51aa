package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/store"
)

// fillFlags are those of the commands that analyse reports into a knowledge base.
type fillFlags struct {
	baseFlags
	analysisFlags
	style styleFlag
}

func (f *fillFlags) register(command *cobra.Command) {
	f.baseFlags.register(command)
	f.analysisFlags.register(command)
	f.style.register(command)
}

// fill runs some work with an ingester for the knowledge base that open gives.
func (f *fillFlags) fill(ctx context.Context, open func(context.Context) (*store.Store, error), work func(*store.Store, *ingest.Ingester) error) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	s, err := open(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	extractor := dossier.New(options)
	defer extractor.Close()
	return work(s, ingest.New(s, extractor))
}

// registerQueue adds --queue, which excludes the flags that only the workers' own would decide.
func registerQueue(command *cobra.Command, queue *bool, others ...string) {
	command.Flags().BoolVar(queue, "queue", false, "leave the analysis to dossier worker")
	for _, other := range append(others, "only", "models", "ocr", "catalogue", "config", "llm") {
		command.MarkFlagsMutuallyExclusive("queue", other)
	}
}

type ingestFlags struct {
	fillFlags
	links   linksFlag
	marking markingFlag
	queue   bool
}

func newIngest() *cobra.Command {
	var flags ingestFlags
	command := &cobra.Command{
		Use:   "ingest [flags] INPUT...",
		Short: "Analyse reports and store them in the knowledge base",
		Long: `Analyse reports and store them, each with its original, text, findings and evidence.

An input is anything that extract takes, a STIX bundle, or an RSS or Atom feed. A report
that is stored already is not analysed again, so an interrupted run can simply be repeated.`,
		Example: `  dossier ingest reports/ bundle.json
  dossier ingest --tlp red incident.docx
  dossier ingest https://blog.example/feed.xml
  dossier ingest --db postgres://dossier@db.example/dossier --queue reports/`,
		RunE: func(command *cobra.Command, args []string) error { return runIngest(command.Context(), flags, args) },
	}
	flags.register(command)
	flags.links.register(command)
	command.Flags().Var(&flags.marking, "tlp", "mark each report with this TLP `level`, unless it has a stricter one")
	registerQueue(command, &flags.queue, "links")
	return command
}

func runIngest(ctx context.Context, flags ingestFlags, args []string) error {
	inputs, err := listInputsWith(args, os.Stderr, newDataFiles().wanted)
	if err != nil {
		return err
	}
	loader := read.New(read.Options{})
	defer loader.Close()
	twins := newTwins(inputs)
	return flags.fill(ctx, flags.create, func(s *store.Store, ingester *ingest.Ingester) error {
		// Where storing takes longer than analysis, more reports in hand share each commit.
		if ingester.Limit(flags.jobs); flags.only != "" && flags.jobs > 1 {
			flags.jobs += min(len(inputs)/8, 16)
		}
		return flags.runAll(ctx, inputs, func(ctx context.Context, in *input) ([]ingest.Result, error) {
			original, err := in.load(ctx, loader)
			defer twins.wait(in, original)()
			if err != nil {
				return []ingest.Result{ingest.Failure(in.label(), err)}, ctx.Err()
			}
			if original.Defaults.TLP = intel.TLP(flags.marking); flags.queue {
				return ingest.One(ingest.Queue(ctx, s, original))
			}
			return ingester.Ingest(ctx, original, flags.links.Links)
		})
	})
}

func (in *input) load(ctx context.Context, loader *read.Reader) (*intel.Original, error) {
	switch {
	case in.err != nil:
		return nil, in.err
	case in.name == "-":
		return loader.LoadStream(ctx, in.name, os.Stdin)
	case in.isURL():
		return loader.LoadURL(ctx, in.name)
	}
	return loader.LoadFile(ctx, in.name)
}
