package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/store"
)

// The usual and the shortest time between two polls of a feed, and the longest that failures add.
const (
	DefaultEvery = time.Hour
	minEvery     = time.Minute
	maxBackOff   = 24 * time.Hour
)

// ErrTooOften is the error for a schedule that would burden a publisher.
var ErrTooOften = errors.New("a feed is polled once a minute at most")

// ErrNoFeed says that a feed is not followed, or is above the viewer's clearance.
var ErrNoFeed = errors.New("no such feed")

// NewFeed downloads a feed to make sure that it is one, and returns it ready for [store.Tx.PutFeed].
func NewFeed(ctx context.Context, f store.Feed) (store.Feed, error) {
	if f.Every < minEvery {
		return store.Feed{}, ErrTooOften
	}
	page, err := fetch.New(limit.Default()).Do(ctx, fetch.Request{Address: f.Address, Hostile: f.Guarded})
	if err != nil {
		return store.Feed{}, err
	}
	parsed, err := feed.Parse(read.Downloaded(f.Address, page))
	if err != nil {
		return store.Feed{}, err
	}
	f.Title, f.Links = parsed.Title, cmp.Or(f.Links, string(feed.Site))
	return f, nil
}

// Feeds returns those that some ids or addresses name, or all if none is given.
func Feeds(ctx context.Context, s *store.Store, references ...string) ([]store.Feed, error) {
	all, err := query(ctx, s, func(v *store.View) ([]store.Feed, error) { return v.Feeds(ctx) })
	if err != nil {
		return nil, err
	}
	return Named(all, references...)
}

// Named returns those of some feeds that ids or addresses name, or all if none is given.
func Named(all []store.Feed, references ...string) ([]store.Feed, error) {
	if len(references) == 0 {
		return all, nil
	}
	var named []store.Feed
	for _, reference := range references {
		// An address as it is listed, without its password, may stand for several.
		matches := slices.DeleteFunc(slices.Clone(all), func(f store.Feed) bool {
			return !slices.Contains([]string{f.ID(), f.Address, f.URL()}, reference)
		})
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: %w; dossier feed list shows those that are followed", fetch.WithoutCredentials(reference), ErrNoFeed)
		} else if len(matches) > 1 {
			return nil, fmt.Errorf("%s: several feeds match; name one by its id, from dossier feed list", fetch.WithoutCredentials(reference))
		}
		named = append(named, matches[0])
	}
	return named, nil
}

// Poll asks whether a feed has changed, stores its new items, and records when it is due again.
func (g *Ingester) Poll(ctx context.Context, f store.Feed) (results []Result, err error) {
	name := f.URL()
	page, refusal := g.fetch(ctx, fetch.Request{Address: f.Address, Hostile: f.Guarded, Known: fetch.Version{ETag: f.ETag, LastModified: f.LastModified}})
	switch {
	case refusal != nil:
		results, err = []Result{Failure(name, refusal)}, ctx.Err()
	case page.Unchanged:
		results = []Result{{Input: name, Status: Unchanged}}
	default:
		original := read.Downloaded(f.Address, page)
		original.Defaults.TLP = f.TLP
		results, err = g.addFeed(ctx, original, feed.Links(f.Links), f.Author(importer().Name))
	}
	if err != nil {
		return results, err
	}
	f.Polled = time.Now()
	if last := results[len(results)-1]; last.Status != Failed || last.Input != name {
		// Only now may the server call this version unchanged.
		f.ETag, f.LastModified, f.Failures, f.Trouble = page.Version.ETag, page.Version.LastModified, 0, ""
	} else if f.Trouble = last.Reason; len(results) == 1 {
		f.Failures++
	} else {
		f.Failures = 0 // The feed works, and has items left.
	}
	f.Due = f.Polled.Add(wait(f, refusal))
	return results, g.store.Write(ctx, func(tx *store.Tx) error { return tx.NotePoll(ctx, f) })
}

// wait doubles with each failure after the first, and is no shorter than the server asks.
func wait(f store.Feed, refusal error) time.Duration {
	backOff := min(f.Every, maxBackOff) << min(max(f.Failures-1, 0), 11)
	if status, ok := errors.AsType[*fetch.StatusError](refusal); ok {
		backOff = max(backOff, status.RetryAfter)
	}
	return max(f.Every, min(backOff, maxBackOff))
}
