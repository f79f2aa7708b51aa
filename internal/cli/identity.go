package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

func newIdentity() *cobra.Command {
	command := newListing("identity", "Say which names are one group's or malware's, or list what was said",
		"no rulings; dossier identity same or different makes one", (*dossier.Base).Rulings, summary.WriteRuling)
	command.Long = `Say which names are one actor's, campaign's or malware's. Without a command, list all rulings.

A ruling holds over the catalogue and the reports. It changes no report, and can be undone.
dossier show tells who links each name, and who disagrees.`
	command.Example = `  dossier identity same "Copper Wren" UNC9204 --note "shared servers"
  dossier identity different APT29 UNC2452
  dossier identity undo APT29 UNC2452`
	command.AddCommand(
		newRuling("same", intel.Same, "Take two names for one thing's"),
		newRuling("different", intel.Different, "Keep two names apart, whoever equates them"),
		newRuling("undo", intel.Undone, "Take back the ruling on two names"))
	return command
}

func newRuling(name string, verdict intel.Verdict, short string) *cobra.Command {
	var flags ownerFlags
	var marking markingFlag
	var kind, note string
	command := &cobra.Command{
		Use:   name + " [flags] NAME NAME",
		Short: short,
		RunE: func(command *cobra.Command, args []string) error {
			kind := intel.EntityKind(strings.ToLower(kind))
			if len(args) != 2 {
				return errors.New("give two names, in quotation marks if they have spaces")
			} else if kind != "" && !kind.IsThreat() {
				return errors.New("--kind takes actor, campaign, malware or tool")
			}
			ruling := intel.Ruling{Kind: kind, A: args[0], B: args[1], Verdict: verdict, Note: note, TLP: intel.TLP(marking)}
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				stored, err := base.Rule(command.Context(), ruling)
				if err != nil {
					return err
				}
				return printer(flags.style, "", summary.WriteRuling)(stored)
			})
		},
	}
	flags.register(command)
	command.Flags().StringVar(&kind, "kind", "", "the `kind` of thing, where the names do not show it: actor, campaign, malware or tool")
	command.Flags().StringVar(&note, "note", "", "your reason, in a few `words`")
	if verdict != intel.Undone {
		command.Flags().Var(&marking, "tlp", "the ruling's own TLP `level`; without one it counts as amber")
	}
	return command
}
