package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

func newSource() *cobra.Command {
	command := newListing("source", "Say how reliable a publisher or site is, or list them", noReports, (*dossier.Base).Sources, summary.WriteReliability)
	command.Long = `Say how reliable a publisher or site is. Without a command, list them.

A grade weighs what the source's reports say in the answers of dossier ask. It is on the Admiralty scale:
A completely reliable, B usually reliable, C fairly reliable, D not usually reliable, E unreliable, F cannot be judged.`
	command.Example = `  dossier source set 'Example Threat Research' A
  dossier source set rumours.example E --note 'reposts without checking'`
	command.AddCommand(newGrading(), newListing("list", "List the sources, with their grades and feedback", noReports, (*dossier.Base).Sources, summary.WriteReliability))
	return command
}

func newGrading() *cobra.Command {
	var flags remarkFlags
	command := &cobra.Command{
		Use:   "set [flags] SOURCE GRADE",
		Short: "Grade a publisher or site from A to F",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) < 2 || intel.Grade(strings.ToUpper(args[len(args)-1])).Meaning() == "" {
				return errors.New("give a publisher or site, and then a grade from A (completely reliable) to E (unreliable), or F for none")
			}
			grading := intel.Grading{Source: strings.Join(args[:len(args)-1], " "), Grade: intel.Grade(args[len(args)-1]), Remark: flags.remark}
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				source, err := base.Grade(command.Context(), grading)
				if err != nil {
					return err
				} else if source.Reports == 0 {
					warn(os.Stderr, "no stored report is from %q yet; dossier source list shows the names", source.Source)
				}
				return printer(flags.style, "", summary.WriteReliability)(source)
			})
		},
	}
	flags.register(command)
	return command
}

// remarkFlags are those of a command that records a user's word.
type remarkFlags struct {
	ownerFlags
	remark intel.Remark
}

func (f *remarkFlags) register(command *cobra.Command) {
	f.ownerFlags.register(command)
	command.Flags().StringVar(&f.remark.Note, "note", "", "your reason, in a few `words`")
	command.Flags().Var((*markingFlag)(&f.remark.TLP), "tlp", "the TLP `level` of what you say; without one it counts as amber")
}
