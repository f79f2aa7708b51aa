package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

func newUser() *cobra.Command {
	var flags ownerFlags
	command := &cobra.Command{
		Use:   "user [flags]",
		Short: "Manage the accounts of dossier serve, or list them",
		Long: `Manage the accounts of dossier serve. Without a command, list them.

A reader changes nothing. An analyst adds, reviews and publishes reports. An admin also deletes
them, and manages accounts. Each sees only what is within its clearance; unmarked reports need amber.`,
		Example: `  dossier user add ana --role analyst --clearance amber
  dossier user add siem --no-password && dossier user token add siem
  dossier user set ana --password`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				accounts, err := base.Accounts(command.Context())
				if err != nil {
					return err
				} else if len(accounts) == 0 && flags.style == "text" {
					warn(os.Stderr, "no accounts; dossier user add makes one")
				}
				return printAll(accounts, printer(flags.style, "", writeAccount))
			})
		},
	}
	flags.register(command)
	command.AddCommand(newUserAdd(), newUserSet(), newUserRemove(), newUserToken())
	return command
}

func writeAccount(w io.Writer, a intel.Account, _ summary.Options) error {
	_, err := fmt.Fprintf(w, "%-20s  %-7s  TLP:%s\n", a.Name, a.Role, a.Clearance)
	return err
}

// accountFlags are those of the commands that set an account.
type accountFlags struct {
	queryFlags
	role    string
	cleared markingFlag
}

func (f *accountFlags) register(command *cobra.Command) {
	f.baseFlags.register(command)
	command.Flags().StringVar(&f.role, "role", "", "the `role`: reader, analyst or admin")
	command.Flags().Var(&f.cleared, "clearance", "the strictest TLP `level` that it may see")
}

func (f *accountFlags) run(command *cobra.Command, create, password bool, set func(*dossier.Base, dossier.AccountSettings) (intel.Account, error)) (err error) {
	settings := dossier.AccountSettings{Role: intel.AccountRole(strings.ToLower(f.role)), Clearance: intel.TLP(f.cleared)}
	if err := settings.Check(); err != nil {
		return err
	}
	if password {
		if settings.Password, err = readPassword(); err != nil {
			return failure{err}
		}
	}
	return f.with(command.Context(), create, func(base *dossier.Base) error {
		account, err := set(base, settings)
		if err != nil {
			return err
		}
		return printer("text", "", writeAccount)(account)
	})
}

func newUserAdd() *cobra.Command {
	var flags accountFlags
	var noPassword bool
	command := &cobra.Command{
		Use:   "add [flags] NAME",
		Short: "Make an account: a reader cleared for green, unless you say otherwise",
		Long:  "Make an account: a reader cleared for green, unless you say otherwise.\n\nIt asks for the password, or reads a line of standard input.",
		Args:  takes(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command, true, !noPassword, func(base *dossier.Base, settings dossier.AccountSettings) (intel.Account, error) {
				return base.AddAccount(command.Context(), args[0], settings)
			})
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&noPassword, "no-password", false, "for a program, which uses tokens")
	return command
}

func newUserSet() *cobra.Command {
	var flags accountFlags
	var password bool
	command := &cobra.Command{
		Use:   "set [flags] NAME",
		Short: "Change an account, and end its sessions",
		Args:  takes(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command, false, password, func(base *dossier.Base, settings dossier.AccountSettings) (intel.Account, error) {
				return base.ChangeAccount(command.Context(), args[0], settings)
			})
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&password, "password", false, "ask for a new password, and revoke the account's tokens")
	command.MarkFlagsOneRequired("role", "clearance", "password")
	return command
}

func newUserRemove() *cobra.Command {
	var flags queryFlags
	command := &cobra.Command{
		Use:   "remove [flags] NAME",
		Short: "Remove an account and its tokens, and keep its decisions",
		Args:  takes(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error { return base.RemoveAccount(command.Context(), args[0]) })
		},
	}
	flags.baseFlags.register(command)
	return command
}

// readPassword never takes one from an argument, which other users can see.
func readPassword() (password string, err error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		password, err = askTwice()
	} else if password, err = bufio.NewReader(io.LimitReader(os.Stdin, 4096)).ReadString('\n'); errors.Is(err, io.EOF) {
		err = nil
	}
	if password = strings.TrimRight(strings.TrimPrefix(password, "\uFEFF"), "\r\n"); err == nil && password == "" {
		err = errors.New("no password was given; type one, or send it to standard input")
	}
	return password, err
}

func askTwice() (string, error) {
	// Raw, the terminal hands over Ctrl-C, which would otherwise leave it without echo.
	before, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return "", err
	}
	defer term.Restore(int(os.Stdin.Fd()), before) //nolint:errcheck // Nothing else would mend it.
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "")
	first, err := terminal.ReadPassword("Password: ")
	if err != nil {
		return "", nil //nolint:nilerr // The user gave up.
	}
	if again, _ := terminal.ReadPassword("Again: "); again != first {
		return "", errors.New("the two passwords differ")
	}
	return first, nil
}
