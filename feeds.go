package dossier

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/store"
)

// A Feed is an RSS or Atom feed that is followed, with its schedule and the Trouble of its last poll.
type Feed = store.Feed

// Links says which of a feed's links are fetched. None is ever fetched from a private or local address.
type Links = feed.Links

// The choices. The zero value stands for SiteLinks, which are those to the feed's own site.
const (
	SiteLinks = feed.Site
	AnyLinks  = feed.Any
	NoLinks   = feed.None
)

// A FeedState is what may be shown of a [Feed]: all but its password.
type FeedState = store.FeedState

// ErrNoFeed says that a feed is not followed, or is above the clearance.
var ErrNoFeed = ingest.ErrNoFeed

// AddFeed follows a feed, or changes its settings. It downloads the feed to check it, and stores none of its items.
func (b *Base) AddFeed(ctx context.Context, url string, every time.Duration, links Links) (Feed, error) {
	return asOwner(b, func(*store.Store) (Feed, error) {
		return b.follow(ctx, Feed{Address: url, Every: every, Links: string(links)})
	})
}

// AddPublicFeed is like [Base.AddFeed], for a user of any clearance. No worker ever fetches the feed from a private
// or local address. The marking, which may be empty, is the feed's own and the least of its reports.
func (b *Base) AddPublicFeed(ctx context.Context, url string, every time.Duration, links Links, marking intel.TLP) (Feed, error) {
	if err := checkMarking(marking); err != nil {
		return Feed{}, err
	} else if !b.viewer.Sees(marking) {
		return Feed{}, errors.New("the feed would be hidden from you; give it a marking within your clearance, as none counts as AMBER")
	}
	f, err := b.follow(ctx, Feed{Address: strings.TrimSpace(url), Every: every, Links: string(links), TLP: marking, Guarded: true})
	return f, forOthers(err)
}

func (b *Base) follow(ctx context.Context, f Feed) (Feed, error) {
	f, err := ingest.NewFeed(ctx, f)
	if err != nil {
		return f, err
	}
	return f, b.addWork(ctx, func(tx *store.Tx) error { return tx.PutFeed(ctx, b.viewer, f) })
}

// Feeds returns those that some ids or addresses name, or all if none is given. One without a marking counts as AMBER.
func (b *Base) Feeds(ctx context.Context, references ...string) ([]Feed, error) {
	all, err := ask(ctx, b, func(v *store.View) ([]Feed, error) { return v.Feeds(ctx) })
	if err != nil {
		return nil, err
	}
	return ingest.Named(all, references...)
}

// RemoveFeeds stops following those that some ids or addresses name. Their reports stay.
func (b *Base) RemoveFeeds(ctx context.Context, references ...string) error {
	return b.changeFeeds(ctx, references, (*store.Tx).RemoveFeed)
}

// PollSoon makes the feeds that some ids or addresses name due, for a worker to poll.
func (b *Base) PollSoon(ctx context.Context, references ...string) error {
	return b.changeFeeds(ctx, references, (*store.Tx).Hasten)
}

func (b *Base) changeFeeds(ctx context.Context, references []string, write func(*store.Tx, context.Context, Feed) error) error {
	feeds, err := b.Feeds(ctx, references...)
	if err != nil || len(references) == 0 {
		return err
	}
	return b.addWork(ctx, func(tx *store.Tx) error {
		for _, f := range feeds {
			if err := write(tx, ctx, f); err != nil {
				return err
			}
		}
		return nil
	})
}

// Poll stores the new items of one of the [Base.Feeds], whether or not it is due.
func (g *Ingester) Poll(ctx context.Context, f Feed) ([]Ingested, error) {
	return g.ingester.Poll(ctx, f)
}
