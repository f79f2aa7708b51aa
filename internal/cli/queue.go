package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/inert"
)

func newQueue() *cobra.Command {
	var flags ownerFlags
	command := &cobra.Command{
		Use:   "queue [flags]",
		Short: "Show what waits for a worker, and what failed and why",
		Args:  takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				tasks, err := base.Tasks(command.Context())
				if err != nil {
					return err
				} else if flags.style == "json" {
					return printAll(tasks, printer[dossier.Task](flags.style, "", nil))
				}
				return printer(flags.style, "", writeTasks)(tasks)
			})
		},
	}
	flags.register(command)
	command.AddCommand(
		newOnFailed("retry", "Have the workers try again all that failed", "queued again", (*dossier.Base).RetryFailed),
		newOnFailed("drop", "Forget all that failed, with the originals that were not stored", "dropped", (*dossier.Base).DropFailed))
	return command
}

func newOnFailed(name, short, done string, change func(*dossier.Base, context.Context) (int, error)) *cobra.Command {
	var flags queryFlags
	command := &cobra.Command{
		Use:   name + " [flags]",
		Short: short,
		Args:  takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				n, err := change(base, command.Context())
				if err == nil {
					warn(os.Stderr, "%s: %d", done, n)
				}
				return err
			})
		},
	}
	flags.baseFlags.register(command)
	return command
}

func writeTasks(w io.Writer, tasks []dossier.Task, _ summary.Options) error {
	var troubled strings.Builder
	failed := 0
	for _, task := range tasks {
		state := "retrying"
		if task.Failed {
			state, failed = "failed", failed+1
		}
		if task.Trouble != "" {
			fmt.Fprintf(&troubled, "%-9s %s\n", state, inert.Line(task.Name+": "+task.Trouble))
		}
	}
	_, err := fmt.Fprintf(w, "%d waiting, %d failed\n%s", len(tasks)-failed, failed, &troubled)
	return err
}
