package cli

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

type extractFlags struct {
	analysisFlags
	outputFlags
}

func newExtract() *cobra.Command {
	var flags extractFlags
	command := &cobra.Command{
		Use:   "extract [flags] INPUT...",
		Short: "Find indicators, threats and ATT&CK techniques in reports",
		Long: `Find indicators, threats and ATT&CK techniques in reports, each with its quotation.

An input is a PDF, HTML, DOCX, Markdown, CSV or text file, a folder of them, an
http(s) URL, or - for standard input. Only the URLs given here are fetched.`,
		Example: `  dossier extract report.pdf
  dossier extract --format stix report.pdf > report.stix.json
  dossier extract --format stix --out bundles/ reports/
  dossier extract --format stix,misp,html --out results/ report.pdf
  pbpaste | dossier extract --only indicators -`,
		RunE: func(command *cobra.Command, args []string) error { return runExtract(command.Context(), flags, args) },
	}
	registerOutput(command, &flags.outputFlags, formats(summary.Options{}))
	flags.register(command)
	return command
}

func runExtract(ctx context.Context, flags extractFlags, args []string) error {
	return runAnalyses(ctx, flags, args, formats(flags.look()), func(ctx context.Context, in *input, extractor *dossier.Extractor) (*intel.Report, []string, error) {
		report, err := in.extract(ctx, extractor)
		if err != nil {
			return nil, nil, err
		}
		return report, report.Document.Gaps(), nil
	})
}

// runAnalyses writes in the chosen formats what analyse makes of each input. That also returns what could not be read.
func runAnalyses[T any](ctx context.Context, flags extractFlags, args []string, all []format[T],
	analyse func(context.Context, *input, *dossier.Extractor) (T, []string, error),
) error {
	options, err := flags.options()
	if err != nil {
		return err
	}
	chosen, err := chooseFormats(flags.outputFlags, all)
	if err != nil {
		return err
	}
	inputs, err := listInputs(args, os.Stderr)
	if err != nil {
		return err
	}
	extractor := dossier.New(options)
	defer extractor.Close()
	load := func(ctx context.Context, in *input) (T, []string, error) { return analyse(ctx, in, extractor) }
	return exporter[T]{formats: chosen, out: flags.out, jobs: flags.jobs, load: load}.run(ctx, inputs)
}

// analysing returns the work of a batch that analyses each input, and writes a text for it.
func analysing(extractor *dossier.Extractor, write func(io.Writer, *input, *intel.Report) error) func(context.Context, *input) (product, error) {
	return func(ctx context.Context, in *input) (product, error) {
		report, err := in.extract(ctx, extractor)
		if err != nil {
			return product{}, err
		}
		var text bytes.Buffer
		err = write(&text, in, report)
		return product{text: text.Bytes(), gaps: report.Document.Gaps()}, err
	}
}
