package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/mermaid"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/export/svg"
	"github.com/dossier-cti/dossier/intel"
)

func newFlow() *cobra.Command {
	// A sentence graph has no indicators or names.
	flags := extractFlags{analysisFlags: analysisFlags{config: "none"}}
	command := &cobra.Command{
		Use:   "flow [flags] INPUT...",
		Short: "Draw the steps of a write-up, runbook or other procedure",
		Long: `Draw the steps of a write-up, runbook or other text that tells how something is
done: which sentences are actions or information, and which leads to which.

The inputs are those of extract. For an attack's steps with their ATT&CK
techniques, use "dossier extract --format svg".`,
		Example: `  dossier flow runbook.md
  dossier flow --format svg --out writeup.svg writeup.pdf
  dossier flow --format json,mermaid --out graphs/ runbooks/`,
		RunE: func(command *cobra.Command, args []string) error { return runFlow(command.Context(), flags, args) },
	}
	registerOutput(command, &flags.outputFlags, procedureFormats(summary.Options{}))
	flags.registerCommon(command)
	return command
}

// procedureFormats lists those of a sentence graph, the default first.
func procedureFormats(look summary.Options) []format[*intel.Procedure] {
	list := func(w io.Writer, p *intel.Procedure) error { return summary.WriteProcedure(w, p, look) }
	return []format[*intel.Procedure]{
		{name: "text", suffix: ".procedure.txt", write: list, separator: "\n\n", showsGaps: true},
		{name: "json", suffix: ".procedure.json", write: writeJSON[*intel.Procedure]},
		{name: "mermaid", suffix: ".procedure.mmd", write: mermaid.WriteProcedure, alone: true},
		{name: "svg", suffix: ".procedure.svg", write: svg.WriteProcedure, alone: true},
	}
}

func runFlow(ctx context.Context, flags extractFlags, args []string) error {
	return runAnalyses(ctx, flags, args, procedureFormats(flags.look()), func(ctx context.Context, in *input, extractor *dossier.Extractor) (*intel.Procedure, []string, error) {
		procedure, err := analyse(ctx, in, extractor.Procedures())
		if err != nil {
			return nil, nil, err
		}
		return procedure, procedure.Document.Gaps(), nil
	})
}
