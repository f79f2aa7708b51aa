package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/store"
)

// A linksFlag is the value of --links.
type linksFlag struct{ feed.Links }

func (l *linksFlag) String() string { return string(cmp.Or(l.Links, feed.Site)) }
func (l *linksFlag) Type() string   { return "which" }

func (l *linksFlag) Set(value string) (err error) {
	l.Links, err = feed.ParseLinks(value)
	return err
}

func (l *linksFlag) register(command *cobra.Command) {
	command.Flags().Var(l, "links", "which of a feed's links to fetch: site (its own), any or none")
}

func newFeed() *cobra.Command {
	command := newFeedList()
	command.Use, command.Short = "feed [flags]", "Follow RSS and Atom feeds, or list them"
	command.AddCommand(newFeedAdd(), newFeedList(), newFeedPoll(), newFeedRemove())
	return command
}

func newFeedAdd() *cobra.Command {
	var (
		base    baseFlags
		links   linksFlag
		every   time.Duration
		marking markingFlag
	)
	command := &cobra.Command{
		Use:     "add [flags] URL",
		Short:   "Add a feed, or change its settings",
		Example: "  dossier feed add --every 6h https://blog.example/feed.xml",
		Args:    takes(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx, name := command.Context(), fetch.WithoutCredentials(args[0])
			f, err := ingest.NewFeed(ctx, store.Feed{Address: args[0], Every: every, Links: string(links.Links), TLP: intel.TLP(marking)})
			if errors.Is(err, ingest.ErrTooOften) {
				return fmt.Errorf("--every: %w", err)
			} else if err != nil {
				return failure{fmt.Errorf("%s: %w", name, err)}
			}
			s, err := base.create(ctx)
			if err != nil {
				return err
			}
			defer s.Close()
			if err := s.Write(ctx, func(tx *store.Tx) error { return tx.PutFeed(ctx, owner(), f) }); err != nil {
				return failure{err}
			}
			warn(os.Stderr, "following %s as %s; dossier worker or dossier feed poll fetches its items", name, f.ID())
			return nil
		},
	}
	base.register(command)
	links.register(command)
	command.Flags().Var(&marking, "tlp", "mark each of its reports with this TLP `level`, unless it has a stricter one")
	command.Flags().DurationVar(&every, "every", ingest.DefaultEvery, "the time between polls")
	return command
}

func newFeedRemove() *cobra.Command {
	var flags queryFlags
	command := &cobra.Command{
		Use:   "remove [flags] FEED...",
		Short: "Stop following feeds, named by id or URL, and keep their reports",
		Args:  takes(1, many),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.with(command.Context(), false, func(base *dossier.Base) error { return base.RemoveFeeds(command.Context(), args...) })
		},
	}
	flags.baseFlags.register(command)
	return command
}

func newFeedPoll() *cobra.Command {
	var flags fillFlags
	var onlyDue bool
	command := &cobra.Command{
		Use:   "poll [flags] [FEED...]",
		Short: "Store the new items of some feeds or all, now",
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			return flags.fill(ctx, flags.open, func(s *store.Store, ingester *ingest.Ingester) error {
				feeds, err := ingest.Feeds(ctx, s, args...)
				if err != nil {
					return failure{err}
				} else if len(feeds) == 0 {
					warn(os.Stderr, noFeeds)
				}
				var inputs []*input
				byInput := map[*input]store.Feed{}
				for _, f := range feeds {
					if in := (&input{name: f.Address}); !onlyDue || f.IsDue() {
						inputs, byInput[in] = append(inputs, in), f
					}
				}
				return flags.runAll(ctx, inputs, func(ctx context.Context, in *input) ([]ingest.Result, error) { return ingester.Poll(ctx, byInput[in]) })
			})
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&onlyDue, "due", false, "poll only the feeds whose time has come")
	return command
}
