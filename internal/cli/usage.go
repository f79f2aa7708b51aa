package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const many = math.MaxInt

// takes checks how many arguments a command has. Its complaint shows how the command is written.
func takes(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: write %s", command.UseLine())
		case len(args) <= most:
			return nil
		case command.HasSubCommands():
			return unknownCommand(command, args[0])
		}
		return fmt.Errorf("the argument %q is one too many: write %s", args[most], command.UseLine())
	}
}

func unknownCommand(parent *cobra.Command, name string) error {
	const slips = 2
	parent.SuggestionsMinimumDistance = slips
	if likely := parent.SuggestionsFor(name); len(likely) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", name, strings.Join(likely, " or "))
	}
	return fmt.Errorf("unknown command %q", name)
}

// explainFlag answers the spellings that other programs have for the flags.
func explainFlag(command *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return err
	}
	ours := map[string]string{"json": "format json", "output": "out", "database": "db", "catalog": "catalogue"}[unknown.GetSpecifiedName()]
	if name, _, _ := strings.Cut(ours, " "); command.Flags().Lookup(name) != nil {
		return fmt.Errorf("%w; did you mean --%s?", err, ours)
	}
	return err
}
