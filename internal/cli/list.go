package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
)

const noReports = "no reports; dossier ingest adds them"

func newList() *cobra.Command {
	var flags queryFlags
	var filters filterFlags
	var style styleFlag
	command := &cobra.Command{
		Use:   "list [flags]",
		Short: "List the stored reports, the newest first",
		Example: `  dossier list
  dossier list --entity "Cozy Bear" --since 2021 --format json`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			filter, err := filters.filter()
			if err != nil {
				return err
			}
			ctx, write, listed := command.Context(), printer(style, "", summary.WriteEntry), false
			return flags.with(ctx, false, func(base *dossier.Base) error {
				for entry, err := range base.List(ctx, filter) {
					if listed = true; err == nil {
						err = write(entry)
					}
					if err != nil {
						return err
					}
				}
				switch {
				case listed || style != "text":
				case filters.given() || flags.clearance != "":
					warn(os.Stderr, "%s", filters.whyNone(ctx, base))
				default:
					warn(os.Stderr, noReports)
				}
				return nil
			})
		},
	}
	flags.register(command)
	filters.register(command)
	style.register(command)
	return command
}
