package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dossier-cti/dossier/export/summary"
)

// outputFlags say what a command writes, and where.
type outputFlags struct {
	formats []string
	out     string
}

// registerOutput adds --format and --out. The first of the formats is the default.
func registerOutput[T any](command *cobra.Command, f *outputFlags, all []format[T]) {
	command.Flags().StringSliceVarP(&f.formats, "format", "f", []string{all[0].name}, "the `formats` to write, with commas between them: "+formatNames(all))
	offer(command, "format", strings.Split(formatNames(all), ", ")...)
	command.Flags().StringVarP(&f.out, "out", "o", "", "write a file for each input into this `folder`; with one input and one format, it may name the file")
}

func formatNames[T any](all []format[T]) string {
	var names []string
	for _, f := range all {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ")
}

// chooseFormats returns the formats that the flags name, each once.
func chooseFormats[T any](flags outputFlags, all []format[T]) ([]format[T], error) {
	var chosen []format[T]
	for name := range strings.FieldsSeq(strings.Join(flags.formats, " ")) {
		named := func(f format[T]) bool { return strings.EqualFold(f.name, name) }
		i := slices.IndexFunc(all, named)
		if i < 0 {
			return nil, fmt.Errorf("unknown format %q: use one of %s", name, formatNames(all))
		}
		if !slices.ContainsFunc(chosen, named) {
			chosen = append(chosen, all[i])
		}
	}
	switch {
	case len(chosen) == 0:
		return nil, fmt.Errorf("--format is empty: use one of %s", formatNames(all))
	case chosen[0].split != nil && namesFile(flags.out, chosen[0].suffix):
		return nil, fmt.Errorf("--format %s writes several files: name a folder with --out", chosen[0].name)
	case len(chosen) == 1:
	case flags.out == "":
		return nil, errors.New("several formats cannot share standard output: name a folder with --out")
	case slices.ContainsFunc(chosen, func(f format[T]) bool { return namesFile(flags.out, f.suffix) }):
		return nil, fmt.Errorf("several formats cannot share the file %s: name a folder with --out", flags.out)
	}
	return chosen, nil
}

// look fits a summary to the terminal, if it goes to one.
func (f outputFlags) look() summary.Options {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || f.out != "" {
		return summary.Options{}
	}
	return summary.Options{Width: width, Style: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}
