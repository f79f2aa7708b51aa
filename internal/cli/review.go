package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/typed"
)

func newReview() *cobra.Command {
	var flags reviewFlags
	command := &cobra.Command{
		Use:   "review [flags] REPORT",
		Short: "Accept or reject a report's findings, or list what was decided",
		Long: `Accept or reject findings of a stored report. Without a command, list its review's history.

Name a finding by its value (defanged or not), its name, its ATT&CK id, or its id in JSON.
Exports and answers follow at once, and the TAXII feed when you publish again.
The workbench of dossier serve has these edits and more.`,
		Example: `  dossier review reject 3f9a1c07b2e4 '203.0.113[.]47' --note 'a sinkhole'
  dossier review accept 3f9a1c07b2e4 T1053.005 'Copper Wren'
  dossier review undo 3f9a1c07b2e4`,
		Args: takes(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return command.Help()
			}
			return flags.open(command.Context(), args[0], func(_ *dossier.Base, _ intel.Entry, review intel.Review) error {
				if len(review.History) == 0 {
					warn(os.Stderr, "nothing has been decided on this report")
				}
				return flags.print(review.History)
			})
		},
	}
	flags.register(command)
	command.AddCommand(
		newDecision("accept", intel.EditAccept, "Confirm findings, or bring back those that are set aside"),
		newDecision("reject", intel.EditReject, "Set findings aside; a value also stays out of later reports"),
		newStep("undo", intel.EditUndo, "Take back your last step"),
		newStep("done", intel.EditReviewed, "Mark the report as reviewed"),
		newStep("reopen", intel.EditReopen, "Mark it as not reviewed"))
	return command
}

// newDecision returns a command that edits findings.
func newDecision(name string, action intel.EditAction, short string) *cobra.Command {
	var flags reviewFlags
	pattern := intel.Edit{Action: action}
	command := &cobra.Command{
		Use:   name + " [flags] REPORT FINDING...",
		Short: short,
		Args:  takes(2, many),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.edit(command.Context(), args[0], func(report *intel.Report) (edits []intel.Edit, err error) {
				for _, text := range args[1:] {
					finding, err := typed.Finding(report, text)
					if err != nil {
						return nil, fmt.Errorf("nothing was changed: %w", err)
					}
					edit := pattern
					if edit.Finding = finding.ID; action == intel.EditAccept && !finding.Kept() {
						edit.Action = intel.EditRestore
					}
					if !slices.ContainsFunc(edits, func(e intel.Edit) bool { return e.Finding == finding.ID }) {
						edits = append(edits, edit)
					}
				}
				return edits, nil
			})
		},
	}
	flags.register(command)
	if action == intel.EditReject {
		command.Flags().StringVar(&pattern.Reason, "note", "", "your reason, in a few `words`")
		command.Flags().BoolVar(&pattern.OnlyHere, "only-here", false, "do not remember it for other reports")
	}
	return command
}

// newStep returns a command that makes one edit of a whole report.
func newStep(name string, action intel.EditAction, short string) *cobra.Command {
	var flags reviewFlags
	command := &cobra.Command{
		Use:   name + " [flags] REPORT",
		Short: short,
		Args:  takes(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.edit(command.Context(), args[0], func(*intel.Report) ([]intel.Edit, error) { return []intel.Edit{{Action: action}}, nil })
		},
	}
	flags.register(command)
	return command
}

type reviewFlags struct{ ownerFlags }

func (f *reviewFlags) open(ctx context.Context, reference string, run func(*dossier.Base, intel.Entry, intel.Review) error) error {
	return f.with(ctx, false, func(base *dossier.Base) error {
		entries, _, err := findAll(ctx, base, []string{reference})
		if err != nil {
			return err
		}
		review, err := base.Review(ctx, entries[0].SHA256)
		if err != nil {
			return err
		}
		return run(base, entries[0], review)
	})
}

// edit makes one step of the edits that a function chooses, and tells of it.
func (f *reviewFlags) edit(ctx context.Context, reference string, choose func(*intel.Report) ([]intel.Edit, error)) error {
	return f.open(ctx, reference, func(base *dossier.Base, entry intel.Entry, review intel.Review) error {
		edits, err := choose(review.Report)
		if err != nil {
			return err
		}
		update, err := base.Edit(ctx, entry.SHA256, review.Revision, edits...)
		if err == nil {
			err = f.print(update.Steps)
		}
		if err != nil {
			return err
		}
		state, err := base.Publication(ctx, entry.SHA256)
		if state.Changed {
			warn(os.Stderr, "the feed still has the report as it was; dossier publish %s updates it", intel.ShortID(entry.SHA256))
		}
		return err
	})
}

func (f *reviewFlags) print(steps []intel.ReviewStep) error {
	return printAll(steps, printer(f.style, "", summary.WriteStep))
}
