package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/fetch"
)

func newDelete() *cobra.Command {
	var flags changeFlags
	var style styleFlag
	command := &cobra.Command{
		Use:   "delete [flags] REPORT...",
		Short: "Remove stored reports, with all that was derived from them",
		Long: `Remove stored reports for good: the original, the analyses, and their part of the graph and the index.

Name each by its id, or by the path or URL that it came from. If one is not found, none is removed.
What their reviews taught other reports is taken back, which may need a new analysis of those.`,
		Example: `  dossier delete 3f9a1c07b2e4`,
		RunE: func(command *cobra.Command, references []string) error {
			if len(references) == 0 {
				return errors.New("name the reports to delete; dossier list shows their ids")
			}
			ctx := command.Context()
			return flags.with(ctx, func(base *dossier.Base) error {
				entries, ids, err := findAll(ctx, base, references)
				if err != nil {
					return fmt.Errorf("nothing was deleted: %w", err)
				}
				if err := base.Delete(ctx, ids...); err != nil {
					return err
				}
				return printAll(entries, printer(style, "", func(w io.Writer, e intel.Entry, look summary.Options) error {
					fmt.Fprint(w, "deleted  ")
					return summary.WriteEntry(w, e, look)
				}))
			})
		},
	}
	flags.register(command)
	style.register(command)
	return command
}

// findAll returns each of the reports that some references name, once.
func findAll(ctx context.Context, base *dossier.Base, references []string) (entries []intel.Entry, ids []string, _ error) {
	for _, reference := range references {
		entry, err := base.Find(ctx, reference)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", fetch.WithoutCredentials(reference), err)
		}
		if !slices.Contains(ids, entry.SHA256) {
			entries, ids = append(entries, entry), append(ids, entry.SHA256)
		}
	}
	return entries, ids, nil
}
