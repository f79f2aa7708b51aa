package ingest

import (
	"context"
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/store"
)

const (
	// maxItems bounds the requests that one version of a feed can cause.
	maxItems = 500
	// maxTries is how often a page is asked for before the item's own text stands in for it.
	maxTries = 3
	// maxPutOff is how many pages may be out of reach before their site is left alone.
	maxPutOff = 3
)

// addFeed stores a feed's new items. It returns the results so far also with an error.
// The last result tells of the feed itself, if it failed, has nothing new or has items left.
func (g *Ingester) addFeed(ctx context.Context, original *intel.Original, links feed.Links, by store.Viewer) (results []Result, err error) {
	parsed, err := feed.Parse(original)
	if err != nil {
		return []Result{Failure(original.Name, err)}, nil
	}
	putOff, left := 0, 0
	for _, item := range parsed.Items {
		seen, err := query(ctx, g.store, func(v *store.View) (store.Item, error) { return v.Item(ctx, item.Digest(links)) })
		switch {
		case err != nil:
			return results, err
		case seen.Done:
			continue
		case len(results) == maxItems || putOff == maxPutOff:
			left++
			continue
		}
		result, done, err := g.addItem(ctx, item, links, seen, by)
		if err != nil {
			return results, err
		}
		if results = append(results, result); !done {
			putOff++
		}
	}
	if left += putOff; left > 0 {
		results = append(results, Failure(original.Name, fmt.Errorf("items left for the next time that the feed is read: %d", left)))
	} else if len(results) == 0 {
		results = append(results, Result{Input: original.Name, Status: Unchanged})
	}
	return results, nil
}

// addItem stores the item's page, or else its own text. It is not done if the page may be had later.
func (g *Ingester) addItem(ctx context.Context, item feed.Item, links feed.Links, seen store.Item, by store.Viewer) (_ Result, done bool, _ error) {
	finish := func(tx *store.Tx) error { return tx.NoteItem(ctx, store.Item{Digest: seen.Digest, Done: true}) }
	var why string
	if item.Follows(links) {
		page, err := g.fetch(ctx, fetch.Request{Address: item.Link, Hostile: true})
		switch seen.Tries++; {
		case err == nil:
			result, err := g.add(ctx, by, item.Page(page), finish)
			if why = result.Reason; err != nil || result.Status != Failed {
				return result, true, err
			}
		case seen.Tries < maxTries && mayPass(err):
			return Failure(item.Name(), err), false, g.store.Write(ctx, func(tx *store.Tx) error { return tx.NoteItem(ctx, seen) })
		default:
			why = err.Error()
		}
	} else if item.Link != "" && links != feed.None {
		why = "it is fetched only with --links any"
	}
	result, err := g.add(ctx, by, item.Text(why), finish)
	if err == nil && result.Status == Failed {
		err = g.store.Write(ctx, finish)
	}
	return result, true, err
}

// mayPass reports whether a download that failed is worth another try.
func mayPass(err error) bool {
	if refusal, ok := errors.AsType[*fetch.StatusError](err); ok {
		return refusal.Passing()
	}
	return !errors.Is(err, fetch.ErrInternal)
}
