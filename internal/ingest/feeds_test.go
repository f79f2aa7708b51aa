package ingest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/store"
)

const blog = "https://fenwick.example/"

// A site serves a feed and its pages from memory. Each page differs at each request, as real ones do.
type site struct {
	t        *testing.T
	store    *store.Store
	ingester *ingest.Ingester
	links    []string
	refusals map[string]error
	asked    []string
}

func newSite(t *testing.T, s *store.Store, links ...string) *site {
	w := &site{t: t, store: s, ingester: ingest.New(s, indicators()), links: links, refusals: map[string]error{}}
	w.ingester.FetchWith(w.fetch)
	check(t, s.Write(t.Context(), func(tx *store.Tx) error {
		return tx.PutFeed(t.Context(), store.Owner(""), store.Feed{Address: blog + "feed", Links: "site", Every: time.Hour})
	}))
	return w
}

func (w *site) fetch(_ context.Context, request fetch.Request) (*fetch.Page, error) {
	path := strings.TrimPrefix(request.Address, blog)
	if w.asked = append(w.asked, path); request.Hostile == (path == "feed") {
		w.t.Errorf("%+v: every link is hostile, and the user's own address is not", request)
	}
	version := fetch.Version{ETag: strings.Join(w.links, ",")}
	switch {
	case w.refusals[path] != nil:
		return nil, w.refusals[path]
	case path == "blank":
		return &fetch.Page{Body: []byte("<html><script>draw()</script></html>")}, nil
	case path != "feed":
		return &fetch.Page{Body: fmt.Appendf(nil, "<html><p>The page %s names heron-sync[.]example. Visit %d.</p></html>", path, len(w.asked))}, nil
	case request.Known == version:
		return &fetch.Page{Unchanged: true, Version: version}, nil
	}
	text := `<feed xmlns="http://www.w3.org/2005/Atom"><title>Fenwick Labs</title>`
	for _, link := range w.links {
		text += fmt.Sprintf(`<entry><title>On birds</title><link href=%q/><updated>2025-03-04T10:00:00Z</updated><summary>Summary %d.</summary></entry>`, link, len(link))
	}
	return &fetch.Page{Body: []byte(text + "</feed>"), Version: version}, nil
}

func (w *site) feed() store.Feed {
	feeds, err := ingest.Feeds(w.t.Context(), w.store)
	check(w.t, err)
	return feeds[0]
}

// poll checks a poll's statuses, and what it asked for.
func (w *site) poll(statuses, asked string) []ingest.Result {
	w.t.Helper()
	before := len(w.asked)
	results := expect(w.t, statuses)(w.ingester.Poll(w.t.Context(), w.feed()))
	if got := strings.Join(w.asked[before:], " "); got != asked {
		w.t.Fatalf("asked for %q, want %q", got, asked)
	}
	return results
}

func TestAnItemIsFetchedOnce(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		w := newSite(t, s, "a")
		first := w.poll("stored", "feed a")[0].Report
		if first.Title != "On birds" || first.Publisher != "Fenwick Labs" || first.Published.Format(time.DateOnly) != "2025-03-04" || first.URL != blog+"a" {
			t.Errorf("got %+v", first.Metadata)
		}
		if w.poll("unchanged", "feed"); w.feed().ETag != "a" || w.feed().IsDue() {
			t.Errorf("got %+v", w.feed())
		}
		check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.Delete(t.Context(), store.Owner("ana"), first.SHA256) }))
		w.links = []string{"b", "a"}
		w.poll("stored", "feed b")
	})
}

func TestALinkToAnotherSiteIsKeptAndNotContacted(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		const link = "https://login-portal.example.net/verify.php"
		result := newSite(t, s, link).poll("stored", "feed")[0]
		if found := reportOf(t, s, result.Report.SHA256).Observables; len(found) != 1 || found[0].Value != link || len(result.Gaps) != 1 {
			t.Errorf("got %+v with the gaps %q", found, result.Gaps)
		}
	})
}

func TestAPageThatCannotBeHad(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		w := newSite(t, s, "busy", "refused", "blank", "ok")
		w.refusals["busy"], w.refusals["refused"], w.refusals["ok"] = &fetch.StatusError{Code: 503}, &fetch.StatusError{Code: 403}, &fetch.StatusError{Code: 503}
		results := w.poll("failed stored stored failed failed", "feed busy refused blank ok")
		if gaps := fmt.Sprint(results[1].Gaps, results[2].Gaps); !strings.Contains(gaps, "403") || !strings.Contains(gaps, "no text") || w.feed().Trouble == "" {
			t.Errorf("got the gaps %s, and %+v", gaps, w.feed())
		}
		delete(w.refusals, "ok")
		w.poll("failed stored failed", "feed busy ok")
		if last := w.poll("stored", "feed busy")[0]; !strings.Contains(reportOf(t, s, last.Report.SHA256).Document.Text, "Summary") || w.feed().Trouble != "" {
			t.Error("at last, the item's own text should stand in")
		}
	})
}

func TestASiteThatIsDownIsLeftAlone(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		w := newSite(t, s, "a", "b", "c", "d")
		for _, c := range []struct{ asks, waits time.Duration }{{0, time.Hour}, {0, 2 * time.Hour}, {9 * time.Hour, 9 * time.Hour}, {1000 * time.Hour, 24 * time.Hour}} {
			w.refusals["feed"] = &fetch.StatusError{Code: 429, RetryAfter: c.asks}
			w.poll("failed", "feed")
			if f := w.feed(); f.Due.Sub(f.Polled) != c.waits || !strings.Contains(f.Trouble, "429") {
				t.Errorf("got %+v, want a wait of %s", f, c.waits)
			}
		}
		down := &fetch.StatusError{Code: 500}
		w.refusals = map[string]error{"a": down, "b": down, "c": down}
		w.poll("failed failed failed failed", "feed a b c")
		clear(w.refusals)
		w.poll("stored stored stored stored", "feed a b c d")
	})
}

func TestAGuardedFeedOpensUpNoStoredReport(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		const page = "<html><p>It calls heron-sync[.]example.</p></html>"
		w := newSite(t, s, "a")
		w.ingester.FetchWith(func(ctx context.Context, request fetch.Request) (*fetch.Page, error) {
			if request.Hostile = false; request.Address == blog+"feed" {
				return w.fetch(ctx, request)
			}
			return &fetch.Page{Body: []byte(page)}, nil
		})
		expect(t, "stored")(w.ingester.Ingest(t.Context(), text("a.html", page), ""))
		f := w.feed()
		f.TLP, f.Guarded = intel.TLPClear, true
		expect(t, "known")(w.ingester.Poll(t.Context(), f))
		w.links, f.Guarded = []string{"b"}, false
		expect(t, "marked")(w.ingester.Poll(t.Context(), f))
	})
}
