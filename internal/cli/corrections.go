package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
)

func newCorrections() *cobra.Command {
	command := newListing("corrections", "List or forget what reviews have taught",
		"no corrections; they come of reviews", (*dossier.Base).Corrections, summary.WriteCorrection)
	command.Long = `List what reviews have taught for later reports: the values that stay rejected,
and the names that have joined the team's dictionary.`
	command.Example = `  dossier corrections
  dossier corrections forget 'updates.example[.]net' 'Copper Wren'`
	command.AddCommand(newForget())
	return command
}

func newForget() *cobra.Command {
	var flags ownerFlags
	command := &cobra.Command{
		Use:   "forget [flags] VALUE|NAME...",
		Short: "Keep corrections from later reports; their own reports stay as reviewed",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("give the values or names; dossier corrections lists them")
			}
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				forgotten, err := base.Forget(command.Context(), args...)
				if err != nil {
					return err
				}
				return printAll(forgotten, printer(flags.style, "", summary.WriteCorrection))
			})
		},
	}
	flags.register(command)
	return command
}
