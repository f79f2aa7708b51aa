package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

type publishFlags struct{ ownerFlags }

func newPublish() *cobra.Command {
	var flags publishFlags
	var revision int64
	var status bool
	command := &cobra.Command{
		Use:   "publish [flags] REPORT...",
		Short: "Serve reports to other systems over TAXII",
		Long: `Put stored reports, as they now stand reviewed, into the TAXII feed of dossier serve.

Readers get only what their clearance allows, and an unmarked report needs amber. Later changes
reach the feed when you publish again. Name each report by its id, or by the path or URL that it
came from. If one is not found, none is published.`,
		Example: `  dossier publish 3f9a1c07b2e4
  dossier publish --status 3f9a1c07b2e4`,
		RunE: func(command *cobra.Command, references []string) error {
			if revision != 0 && len(references) > 1 {
				return errors.New("--revision belongs to one report")
			}
			ctx := command.Context()
			return flags.each(ctx, references, func(base *dossier.Base, e intel.Entry) (intel.Publication, error) {
				if status {
					return base.Publication(ctx, e.SHA256)
				}
				return base.Publish(ctx, e.SHA256, cmp.Or(revision, e.Changed.UnixMilli()))
			})
		},
	}
	flags.register(command)
	command.Flags().Int64Var(&revision, "revision", 0, "refuse unless the report is still at the revision with this `number`")
	command.Flags().BoolVar(&status, "status", false, "only say whether they are published, and have changed since")
	command.MarkFlagsMutuallyExclusive("revision", "status")
	return command
}

func newRetract() *cobra.Command {
	var flags publishFlags
	command := &cobra.Command{
		Use:   "retract [flags] REPORT...",
		Short: "Revoke what reports have published",
		Long: `Serve the objects of published reports again as revoked, so that other systems drop them.

A revocation repeats what it revokes. To take the content out of the feed as well, give the
report a stricter marking with dossier mark, or delete it.

To revoke one indicator, reject it and publish the report again.`,
		Example: `  dossier retract 3f9a1c07b2e4
  dossier review reject 3f9a1c07b2e4 '203.0.113[.]47' && dossier publish 3f9a1c07b2e4`,
		RunE: func(command *cobra.Command, references []string) error {
			ctx := command.Context()
			return flags.each(ctx, references, func(base *dossier.Base, e intel.Entry) (intel.Publication, error) { return base.Retract(ctx, e.SHA256) })
		},
	}
	flags.register(command)
	return command
}

// each runs a function on each report, and writes its state. One that fails does not stop the others.
func (f *publishFlags) each(ctx context.Context, references []string, run func(*dossier.Base, intel.Entry) (intel.Publication, error)) error {
	if len(references) == 0 {
		return errors.New("name the reports; dossier list shows their ids")
	}
	return f.with(ctx, false, func(base *dossier.Base) (failed error) {
		entries, _, err := findAll(ctx, base, references)
		if err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
		for _, e := range entries {
			state, err := run(base, e)
			if ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				warn(os.Stderr, "%s: %v", intel.ShortID(e.SHA256), err)
				failed = errReported
				continue
			}
			text := func(w io.Writer, state intel.Publication, look summary.Options) error {
				return summary.WritePublication(w, e, state, look)
			}
			if err := printer(f.style, "", text)(state); err != nil {
				return err
			}
		}
		return failed
	})
}
