package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/typed"
)

// queryFlags say which knowledge base is read, and how much of it may be seen.
type queryFlags struct {
	baseFlags
	clearance markingFlag
	catalogue catalogueFlag
	// models is the folder of trained ones, for the commands that take it.
	models string
	// extractor is set by a command that may analyse a report again.
	extractor *dossier.Extractor
}

func (f *queryFlags) register(command *cobra.Command) {
	f.baseFlags.register(command)
	command.Flags().Var(&f.clearance, "clearance", "leave out all that is marked more strictly than this TLP `level`; what is unmarked counts as amber")
	command.Flags().Var(&f.catalogue, "catalogue", catalogueUsage)
}

// ownerFlags are those of a command that changes or manages the knowledge base, and so takes no clearance.
type ownerFlags struct {
	queryFlags
	style styleFlag
}

func (f *ownerFlags) register(command *cobra.Command) {
	f.baseFlags.register(command)
	f.style.register(command)
}

// with runs a function on the knowledge base. Its errors are failures.
func (f *queryFlags) with(ctx context.Context, create bool, run func(*dossier.Base) error) error {
	now, err := sourceDate()
	if err != nil {
		return err
	}
	options := dossier.BaseOptions{Create: create, Clearance: intel.TLP(f.clearance), User: owner().Name, Time: now, Extractor: f.extractor, LLMCache: llmCache()}
	if options.Catalogue, err = f.catalogue.load(); err != nil {
		return err
	}
	if f.models != "" {
		if options.Models, err = dossier.LoadModels(f.models); err != nil {
			return failure{err}
		}
	}
	base, err := dossier.OpenBase(ctx, f.named(), options)
	if err != nil {
		return failure{err}
	}
	defer base.Close()
	return asFailure(run(base))
}

// A markingFlag is a TLP level as people write it.
type markingFlag intel.TLP

func (m *markingFlag) String() string { return string(*m) }
func (m *markingFlag) Type() string   { return "level" }

func (m *markingFlag) Set(text string) error {
	marking, err := typed.Marking(text)
	*m = markingFlag(marking)
	return err
}

// A styleFlag is the --format of a command that writes text or JSON Lines.
type styleFlag string

func (s *styleFlag) String() string { return string(*s) }
func (s *styleFlag) Type() string   { return "format" }

func (s *styleFlag) Set(name string) error {
	if *s = styleFlag(strings.ToLower(name)); *s != "text" && *s != "json" {
		return fmt.Errorf("unknown format %q: use text or json", name)
	}
	return nil
}

func (s *styleFlag) register(command *cobra.Command) {
	*s = "text"
	command.Flags().VarP(s, "format", "f", "what to write: text, or json for a line each")
	offer(command, "format", "text", "json")
}

// printer returns a function that writes one result to standard output. In text, a separator stands between two.
func printer[T any](style styleFlag, separator string, text func(io.Writer, T, summary.Options) error) func(T) error {
	look, before := outputFlags{}.look(), ""
	return func(result T) (err error) {
		if style == "json" {
			err = writeJSON(os.Stdout, result)
		} else if _, err = os.Stdout.WriteString(before); err == nil {
			before, err = separator, text(os.Stdout, result, look)
		}
		if err != nil {
			return unwritable(err)
		}
		return nil
	}
}

func printAll[T any](results []T, write func(T) error) error {
	for _, result := range results {
		if err := write(result); err != nil {
			return err
		}
	}
	return nil
}

// A limitFlag is a number from 1, or "all".
type limitFlag int

func (l *limitFlag) String() string { return fmt.Sprint(int(*l)) }
func (l *limitFlag) Type() string   { return "number" }

func (l *limitFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if strings.EqualFold(text, "all") {
		n, err = dossier.All, nil
	}
	if err != nil || n < 1 {
		return errors.New(`give a number from 1, or "all"`)
	}
	*l = limitFlag(n)
	return nil
}
