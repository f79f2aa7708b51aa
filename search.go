package dossier

import (
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

// SearchOptions configures [Base.Search].
type SearchOptions struct {
	Filter
	// Limit is how many hits to return. It defaults to 10.
	Limit int
	// Newest orders them by date, and not by relevance.
	Newest bool
}

// ErrNoWords says that a query has no letter or digit.
var ErrNoWords = errors.New("the query has no words to look for")

// Search returns the reports that best match a query, and whether there are more. A query has
// words, "phrases", prefixes*, OR and NOT. Other signs only divide words, so any text is safe to give.
func (b *Base) Search(ctx context.Context, query string, options SearchOptions) (hits []intel.Hit, more bool, err error) {
	search := store.Search{Query: fulltext.Parse(query), Limit: limit(options.Limit, 10), Newest: options.Newest}
	if len(search.Query) == 0 {
		return nil, false, ErrNoWords
	}
	hits, err = askOf(ctx, b, options.Filter, func(v *store.View, chosen store.Filter) (hits []intel.Hit, err error) {
		search.Filter = chosen
		hits, more, err = v.Search(ctx, search)
		return hits, err
	})
	return hits, more, err
}
