package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
)

// newListing returns a command that prints all that a query gives, or else the words for none.
func newListing[T any](name, short, none string, query func(*dossier.Base, context.Context) ([]T, error), text func(io.Writer, T, summary.Options) error) *cobra.Command {
	var flags queryFlags
	var style styleFlag
	command := &cobra.Command{
		Use:   name + " [flags]",
		Short: short,
		Args:  takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				all, err := query(base, command.Context())
				if err != nil {
					return err
				} else if len(all) == 0 && style == "text" {
					warn(os.Stderr, "%s", none)
				}
				return printAll(all, printer(style, "", text))
			})
		},
	}
	flags.register(command)
	style.register(command)
	return command
}
