package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
)

func newUserToken() *cobra.Command {
	var flags queryFlags
	var style styleFlag
	var label string
	group := &cobra.Command{
		Use:   "token",
		Short: "Manage the tokens with which programs act as an account",
		Args:  takes(0, 0),
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	sub := func(use, short string, arguments int, run func(*cobra.Command, *dossier.Base, []string) error) *cobra.Command {
		command := &cobra.Command{Use: use, Short: short, Args: takes(arguments, arguments), RunE: func(command *cobra.Command, args []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error { return run(command, base, args) })
		}}
		flags.baseFlags.register(command)
		group.AddCommand(command)
		return command
	}
	sub("add [flags] NAME", "Make a token, and print it this once", 1, func(command *cobra.Command, base *dossier.Base, args []string) error {
		token, err := base.AddToken(command.Context(), args[0], label)
		if err == nil {
			_, err = fmt.Fprintln(os.Stdout, token.Secret)
		}
		return err
	}).Flags().StringVar(&label, "label", "", "what it is for, in a few `words`")
	style.register(sub("list [flags] NAME", "List an account's tokens", 1, func(command *cobra.Command, base *dossier.Base, args []string) error {
		tokens, err := base.Tokens(command.Context(), args[0])
		if err != nil {
			return err
		}
		return printAll(tokens, printer(style, "", writeToken))
	}))
	sub("revoke [flags] NAME ID", "Revoke one of an account's tokens", 2, func(command *cobra.Command, base *dossier.Base, args []string) error {
		return base.RevokeToken(command.Context(), args[0], args[1])
	})
	return group
}

func writeToken(w io.Writer, t intel.Token, _ summary.Options) error {
	_, err := fmt.Fprintf(w, "%s  %s  %s\n", t.ID, t.Created.Format(time.DateOnly), inert.Line(t.Label))
	return err
}
