package api_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// public is reserved for documentation. No packet goes there: a mock proxy answers for it.
const public = "http://203.0.113.7"

const post = "The loader calls heron-sync[.]example."

// TestMain starts that proxy, as the environment is read once. Requests to loopback never use a proxy.
func TestMain(m *testing.M) {
	site := http.NewServeMux()
	site.HandleFunc("/post", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, post) })
	site.HandleFunc("/go", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	site.HandleFunc("/feed", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<rss><channel><title>Heron</title><item><link>%s/post</link></item><item><link>%s</link><description>A note.</description></item></channel></rss>`,
			public, r.FormValue("link"))
	})
	proxy := httptest.NewServer(site)
	defer proxy.Close()
	for _, name := range []string{"NO_PROXY", "no_proxy", "HTTP_PROXY"} {
		os.Unsetenv(name)
	}
	os.Setenv("HTTP_PROXY", proxy.URL)
	if via, err := http.ProxyFromEnvironment(httptest.NewRequest("GET", public, nil)); err != nil || via == nil || via.String() != proxy.URL {
		panic("the mock proxy is not in use")
	}
	m.Run()
}

// private returns the address of a local server, which fails the test if it is asked.
func private(t *testing.T) string {
	var asked atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { asked.Store(true) }))
	t.Cleanup(func() {
		if server.Close(); asked.Load() {
			t.Error("the private address was fetched")
		}
	})
	return server.URL
}

func TestOnlyPublicAddressesAreFetched(t *testing.T) {
	t.Parallel()
	c, local := servertest.Start(t).AsOwner(), private(t)
	file := t.TempDir() + "/report.txt"
	if err := os.WriteFile(file, []byte("A local file."), 0o600); err != nil {
		t.Fatal(err)
	}
	for address, why := range map[string]string{
		local: "private or local", strings.Replace(local, "127.0.0.1", "localhost", 1): "private or local",
		strings.Replace(local, "127.0.0.1", "[::ffff:127.0.0.1]", 1): "private or local",
		public + "/go?to=" + local:                                   "private or local",
		public + "/go?to=file://" + file:                             "redirects to an address that is not http",
		"file://" + file:                                             "not a valid http", file: "not a valid http",
	} {
		c.Do("POST", "/api/uploads/url", map[string]string{"url": address}).Want(422, why)
		c.Do("POST", "/api/feeds", map[string]string{"url": address}).Want(422, why)
	}
	var upload intel.Upload
	c.Do("POST", "/api/uploads/url", map[string]string{"url": public + "/go?to=/post", "tlp": "red"}).Want(202).JSON(&upload)
	if upload = c.Await(upload.SHA256); upload.State != intel.UploadStored || upload.Report.TLP != intel.TLPRed {
		t.Errorf("the public page ended as %+v", upload)
	}
}

func TestAFeedIsPolledUnderItsMarking(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		s, address := servertest.StartOn(t, location), public+"/feed?link="+private(t)
		amber, green := s.As(intel.Analyst, intel.TLPAmberStrict), s.As(intel.Analyst, intel.TLPGreen)
		var feed dossier.FeedState
		amber.Do("POST", "/api/feeds", map[string]string{"url": address, "links": "any", "tlp": "amber+strict"}).Want(200, "Heron").JSON(&feed)
		polled := func() bool { return strings.Contains(amber.Get("/api/feeds").Body, `"due":"2`) }
		s.Until("the feed is polled", polled)
		if list := amber.Get("/api/reports").Want(200); strings.Count(list.Body, `"tlp":"AMBER+STRICT"`) != 2 {
			t.Errorf("the reports are %s", list.Body)
		}

		green.Do("POST", "/api/feeds", map[string]string{"url": address}).Want(422, "hidden from you")
		green.Do("POST", "/api/feeds", map[string]string{"url": address, "tlp": "clear"}).Want(200)
		green.Do("DELETE", "/api/feeds/"+feed.ID, nil).Want(404)
		amber.Get("/api/feeds").Want(200, `"tlp":"AMBER+STRICT"`)

		amber.Do("POST", "/api/feeds/"+feed.ID+"/poll", nil).Want(202)
		s.Until("the feed is polled again", polled)
		amber.Do("DELETE", "/api/feeds/"+feed.ID, nil).Want(204)
		amber.Get("/api/feeds").Want(200, `"feeds":[]`)
	})
}

func TestAFeedOpensUpNoStoredReport(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	unmarked, green := s.Add("post.txt", post, ""), s.As(intel.Analyst, intel.TLPGreen)
	green.Do("POST", "/api/feeds", map[string]string{"url": public + "/feed?link=" + private(t), "tlp": "clear"}).Want(200)
	s.Until("the feed is polled", func() bool { return strings.Contains(green.Get("/api/feeds").Body, `"due":"2`) })
	green.Get("/api/search?q=note").Want(200, `"tlp":"CLEAR"`)
	green.Get("/api/reports/" + unmarked.SHA256).Want(404)
}

// A name that was public when its feed was added may later lead to a private address.
func TestAnyWorkerGuardsAFeedThatCameThroughTheServer(t *testing.T) {
	t.Parallel()
	location := storetest.File(t)
	feed := store.Feed{Address: private(t), Every: time.Hour, Guarded: true}
	if err := storetest.Open(t, location).Write(t.Context(), func(tx *store.Tx) error { return tx.PutFeed(t.Context(), store.Owner(""), feed) }); err != nil {
		t.Fatal(err)
	}
	s := servertest.StartOn(t, location)
	s.Until("the poll is refused", func() bool { return strings.Contains(s.AsOwner().Get("/api/feeds").Body, "private or local") })
}
