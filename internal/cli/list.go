package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

const noReports = "no reports; dossier ingest adds them"

func newList() *cobra.Command {
	var flags queryFlags
	var filters filterFlags
	var style styleFlag
	command := &cobra.Command{
		Use:   "list [flags]",
		Short: "List the stored reports, the newest first",
		Long:  "List the stored reports, the newest first, each with the threats, CVEs and sectors that it is about.",
		Example: `  dossier list --stage unreviewed
  dossier list --entity "Cozy Bear" --since 2021 --format json`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			filter, err := filters.filter()
			if err != nil {
				return err
			}
			ctx := command.Context()
			return flags.with(ctx, false, func(base *dossier.Base) error {
				listed, err := list(ctx, base, filter, style)
				switch {
				case err != nil || listed || style != "text":
				case filters.given() || flags.clearance != "":
					warn(os.Stderr, "%s", filters.whyNone(ctx, base))
				default:
					warn(os.Stderr, noReports)
				}
				return err
			})
		},
	}
	flags.register(command)
	filters.register(command)
	style.register(command)
	return command
}

// list writes the reports that a filter chooses, and reports whether there are any.
func list(ctx context.Context, base *dossier.Base, filter dossier.Filter, style styleFlag) (listed bool, _ error) {
	const atOnce = 200
	var page []intel.Entry
	var gists map[string][]intel.Node
	write := printer(style, "", func(w io.Writer, e intel.Entry, look summary.Options) error {
		return summary.WriteGist(w, e, gists[e.SHA256], look)
	})
	flush := func() (err error) {
		var ids []string
		for _, e := range page {
			ids = append(ids, e.SHA256)
		}
		if style == "text" {
			gists, err = base.Gists(ctx, ids...)
		}
		if err == nil {
			err = printAll(page, write)
		}
		page = nil
		return err
	}
	for entry, err := range base.List(ctx, filter) {
		if listed, page = true, append(page, entry); err == nil && len(page) == atOnce {
			err = flush()
		}
		if err != nil {
			return listed, err
		}
	}
	return listed, flush()
}
