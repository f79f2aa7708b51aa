package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/inert"
)

const noFeeds = "there are no feeds; add one with dossier feed add"

func newFeedList() *cobra.Command {
	var flags ownerFlags
	command := &cobra.Command{
		Use:   "list [flags]",
		Short: "List the feeds, and how their last polls went",
		Args:  takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error {
				feeds, err := base.Feeds(command.Context())
				if err != nil {
					return err
				} else if len(feeds) == 0 {
					warn(os.Stderr, noFeeds)
				}
				return printAll(feeds, printer(flags.style, "", writeFeed))
			})
		},
	}
	flags.register(command)
	return command
}

func writeFeed(w io.Writer, feed dossier.Feed, _ summary.Options) error {
	const minute = "2006-01-02 15:04 MST"
	polled, due := "not yet polled", "due now"
	if !feed.Polled.IsZero() {
		polled = "polled " + feed.Polled.Format(minute)
	}
	if !feed.IsDue() {
		due = "due " + feed.Due.Format(minute)
	}
	text := fmt.Sprintf("%s  %s\n    %s\n    every %s, links: %s, %s, %s\n",
		feed.ID(), inert.Line(cmp.Or(feed.Title, "(untitled)")), inert.Line(feed.URL()), shortDuration(feed.Every), feed.Links, polled, due)
	if feed.Trouble != "" {
		text += "    last poll: " + inert.Line(feed.Trouble) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

// shortDuration writes "6h" for "6h0m0s".
func shortDuration(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
