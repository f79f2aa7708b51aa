package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

type extractFlags struct {
	analysisFlags
	format, out string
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
  pbpaste | dossier extract --only indicators -`,
		RunE: func(command *cobra.Command, args []string) error { return runExtract(command.Context(), flags, args) },
	}
	command.Flags().StringVarP(&flags.format, "format", "f", "summary", "what to write: "+formatNames())
	command.Flags().StringVarP(&flags.out, "out", "o", "", "write a file for each input into this `folder`; with one input, it may name the file")
	flags.register(command)
	return command
}

func runExtract(ctx context.Context, flags extractFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	}
	format, err := formatNamed(flags.format, flags.look())
	if err != nil {
		return err
	}
	inputs, err := listInputs(args, os.Stderr)
	if err != nil {
		return err
	}
	b := batch{
		extractor: dossier.New(options), jobs: flags.jobs, out: os.Stdout, separator: format.separator, showsGaps: format.name == "summary",
		write: func(w io.Writer, _ *input, report *intel.Report) error { return format.write(w, report) },
	}
	defer b.extractor.Close()
	if flags.out != "" {
		if err := assignOutputs(inputs, flags.out, format.suffix); err != nil {
			return failure{err}
		}
	}
	return b.run(ctx, inputs)
}

// look fits a summary to the terminal, if it goes to one.
func (f extractFlags) look() summary.Options {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || f.out != "" {
		return summary.Options{}
	}
	return summary.Options{Width: width, Style: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}
