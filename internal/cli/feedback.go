package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

func newFeedback() *cobra.Command {
	command := newListing("feedback", "Say whether an answer was right, or list what was said",
		"no feedback; dossier feedback right or wrong gives some", (*dossier.Base).Feedback, summary.WriteFeedback)
	command.Long = `Say whether an answer of dossier ask was right. Without a command, list all feedback.

A wrong answer is not given to that question again. Each verdict also moves the reliability
of the sources that the answer cited, which dossier source shows.`
	command.Example = `  dossier feedback wrong 'who uses SLATEFINCH?' 'Copper Moth' --note 'only a comparison'
  dossier feedback undo 'who uses SLATEFINCH?' 'Copper Moth'`
	command.AddCommand(
		newVerdict("right", intel.Right, "Confirm an answer, or give the one that was missed"),
		newVerdict("wrong", intel.Wrong, "Reject an answer"),
		newVerdict("undo", intel.Undone, "Take back the feedback on an answer"))
	return command
}

func newVerdict(name string, verdict intel.Verdict, short string) *cobra.Command {
	var flags remarkFlags
	var filters filterFlags
	command := &cobra.Command{
		Use:   name + " [flags] QUESTION ANSWER",
		Short: short,
		RunE: func(command *cobra.Command, args []string) error {
			filter, err := filters.filter()
			if err != nil {
				return err
			} else if len(args) != 2 {
				return errors.New("give the question and the answer, each in quotation marks")
			}
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				stored, err := base.Judge(command.Context(), intel.Feedback{Question: args[0], Answer: args[1], Verdict: verdict, Remark: flags.remark}, filter)
				if err != nil {
					return err
				}
				return printer(flags.style, "", summary.WriteFeedback)(stored)
			})
		},
	}
	flags.register(command)
	// The --tlp of a filter would clash with the feedback's own.
	filters.registerExceptMarkings(command)
	return command
}
