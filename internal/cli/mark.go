package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/typed"
)

// changeFlags are those of a command whose change to one report may call for a new analysis of others.
type changeFlags struct {
	query    queryFlags
	analysis analysisFlags
}

func (f *changeFlags) register(command *cobra.Command) {
	f.query.baseFlags.register(command)
	f.analysis.register(command)
	for _, idle := range []string{"only", "ocr", "jobs"} {
		command.Flags().Lookup(idle).Hidden = true
	}
}

func (f *changeFlags) with(ctx context.Context, run func(*dossier.Base) error) error {
	options, err := f.analysis.options()
	if err != nil {
		return err
	}
	f.query.extractor = dossier.New(options)
	defer f.query.extractor.Close()
	return f.query.with(ctx, false, run)
}

func newMark() *cobra.Command {
	var flags changeFlags
	var style styleFlag
	var note string
	command := &cobra.Command{
		Use:   "mark [flags] LEVEL REPORT...",
		Short: "Give stored reports another TLP marking",
		Long: `Give stored reports a TLP marking, stricter or more open than the one that they have.

The level is clear, green, amber, amber+strict or red. Name each report by its id, or by the
path or URL that it came from. If one is not found, none is marked.
A published report is retracted by a stricter marking, until you publish it again.
A report that would be left with corrections from a stricter one is analysed again without them.`,
		Example: `  dossier mark red 3f9a1c07b2e4
  dossier mark clear incident.docx --note "published on 3 May"`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("give a TLP level, and then the reports; dossier list shows their ids")
			}
			marking, err := typed.Marking(args[0])
			if err != nil {
				return err
			}
			ctx, write := command.Context(), printer(style, "", summary.WriteEntry)
			return flags.with(ctx, func(base *dossier.Base) error {
				_, ids, err := findAll(ctx, base, args[1:])
				if err != nil {
					return fmt.Errorf("nothing was marked: %w", err)
				}
				return printAll(ids, func(id string) error {
					entry, err := base.Mark(ctx, id, marking, note)
					if err != nil {
						return err
					}
					return write(entry)
				})
			})
		},
	}
	flags.register(command)
	style.register(command)
	command.Flags().StringVar(&note, "note", "", "your reason, in a few `words`")
	return command
}
