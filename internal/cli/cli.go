// Package cli is the dossier command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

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
	// Cobra stops at a word that is no command before it reads any flag, and quotes it.
	quoted := func(arg string) bool { return strings.Contains(err.Error(), strconv.Quote(arg)) }
	if i := slices.IndexFunc(args, quoted); i >= 0 && !command.Flags().Parsed() {
		err = unknownCommand(command, args[i])
	}
	warn(os.Stderr, "%v", err)
	if errors.As(err, &failure{}) {
		return exitFailed
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
	return exitUsage
}

// warn writes one line. File names and errors may hold anything, so it is made inert.
func warn(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, "dossier:", inert.Line(inert.WithoutPasswords(fmt.Sprintf(format, args...))))
}
