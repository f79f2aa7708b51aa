// Package cli is the dossier command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/inert"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// A failure is an error in doing what was asked. Every other error is one of usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// errReported is a failure that has been told to the user already.
var errReported = errors.New("some inputs failed")

// errRetired says that a command which runs until it is told to stop has done so.
var errRetired = errors.New("stopped")

const pdfWorkerCommand = "pdf-worker"

// Main runs the command with its arguments, and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal has asked for an orderly end, a second one kills.
	context.AfterFunc(ctx, stop)

	root := newRoot()
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case errors.Is(err, errRetired):
		return exitOK
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
		return exitFailed
	}
	warn(os.Stderr, "%v", err)
	if errors.As(err, &failure{}) {
		return exitFailed
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return exitUsage
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "dossier",
		Short:         "Turn threat reports into intelligence that an analyst can check",
		Version:       dossier.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newList(), newSearch(), newShow(), newIdentity(), newExport(), newMark(), newDelete(), newBackup(), newRestore())
	root.AddCommand(newAsk(), newSource(), newFeedback(), newCorrections())
	root.AddCommand(newMatch())
	root.AddCommand(newPublish(), newRetract(), newMCP())
	root.AddCommand(newUpdate(), newCatalogue())
	root.AddCommand(newCVE(), newExposure())
	root.AddCommand(newExtract(), newFlow(), newEval(), newDataset(), newTrain(), &cobra.Command{
		Use:    pdfWorkerCommand,
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := dossier.ServePDFWorker(os.Stdin, os.Stdout); err != nil {
				return failure{err}
			}
			return nil
		},
	})
	root.AddCommand(newIngest(), newReanalyse(), newFeed(), newWorker(), newQueue())
	root.AddCommand(newServe(), newUser(), newVersion())
	completeValues(root)
	return root
}

// warn writes one line. File names and errors may hold anything, so it is made inert.
func warn(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, "dossier:", inert.Line(inert.WithoutPasswords(fmt.Sprintf(format, args...))))
}
