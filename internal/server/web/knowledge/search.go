package knowledge

import (
	"cmp"
	"context"
	"net/http"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

// A page has so many hits, and there are so many pages at most.
const pageSize, mostPages = 10, 20

// found is what the search page shows.
type found struct {
	query
	problem string
	// profiles and cves hold what the words name as a whole.
	profiles []intel.Profile
	cves     []*dossier.CVE
	hits     []intel.Hit
	// related says that the reports tell of something near a value that has no profile, such as its host.
	related bool
	// page and more are set for a search of words, and next for a list by the filters alone.
	page int
	more bool
	next string
}

// Search shows the passages that match some words, after what the words name. Without words it lists what the filters choose.
func Search(r *http.Request, caller route.Caller) (_ ui.Page, err error) {
	f := found{query: query{r.URL.Query()}}
	f.problem, err = ui.Problem(r.Context(), f.load(r.Context(), caller.Base))
	return ui.Page{Title: cmp.Or(inert.Safe(f.words()), "Search"), Body: searchPage(f), Assets: "knowledge"}, err
}

func (f found) idle() bool { return f.words() == "" && len(f.filters()) == 0 }

// isValue reports whether the words are one address, hash or the like.
func (f found) isValue() bool {
	values := scan.Text(f.words())
	return len(values) == 1 && values[0].End-values[0].Start == len(f.words())
}

// matches returns every place of the words in a text.
func (f found) matches(text string) (places []intel.Span) {
	for place := range fulltext.Parse(f.words()).Find(text) {
		places = append(places, place)
	}
	return places
}

func (f *found) load(ctx context.Context, base *dossier.Base) error {
	filter, err := f.filter()
	if err != nil || f.idle() {
		return err
	}
	if f.words() == "" {
		entries, next, err := base.Page(ctx, filter, f.value("after"), 3*pageSize)
		for _, entry := range entries {
			f.hits = append(f.hits, intel.Hit{Entry: entry})
		}
		f.next = next
		return err
	}
	if f.page = min(max(f.number("page"), 1), mostPages); f.page == 1 {
		if f.profiles, err = base.Profiles(ctx, f.words(), dossier.ProfileOptions{Limit: 4}); err != nil {
			return err
		}
		if f.cves, err = base.CVEs(ctx, f.words()); err != nil {
			return err
		}
		if len(f.profiles) == 0 && f.isValue() {
			reply, err := base.Ask(ctx, f.words(), dossier.AskOptions{Filter: filter, Limit: 1})
			if f.related = len(reply.Answers) > 0; err != nil {
				return err
			}
		}
	}
	hits, more, err := base.Search(ctx, f.words(), dossier.SearchOptions{Filter: filter, Limit: f.page * pageSize, Newest: f.value("order") == "date"})
	f.hits, f.more = hits[min(len(hits), (f.page-1)*pageSize):], more && f.page < mostPages
	return err
}
