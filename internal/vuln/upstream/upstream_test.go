package upstream

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

const pause = 20 * time.Millisecond

// nvd stands in for the API, with pages of two, and holds its clients to the limits.
type nvd struct {
	sync.Mutex
	t        *testing.T
	modified []time.Time
	// before may change the CVEs, or answer in the server's place.
	before func(request int, w http.ResponseWriter) (answered bool)
	starts []int
	last   time.Time
}

func (n *nvd) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.Lock()
	defer n.Unlock()
	query := r.URL.Query()
	size, _ := strconv.Atoi(query.Get("resultsPerPage"))
	start, _ := strconv.Atoi(query.Get("startIndex"))
	from, _ := time.Parse(time.RFC3339, query.Get("lastModStartDate"))
	to, _ := time.Parse(time.RFC3339, query.Get("lastModEndDate"))
	if time.Since(n.last) < pause || size > 2000 || to.Sub(from) > 120*24*time.Hour || from.IsZero() != to.IsZero() {
		n.t.Errorf("%s, %s after the last request, is past a limit", r.URL, time.Since(n.last))
	}
	if n.last, n.starts = time.Now(), append(n.starts, start); n.before != nil && n.before(len(n.starts), w) {
		return
	}
	var items []string
	for i, at := range n.modified {
		if to.IsZero() || !at.Before(from) && !at.After(to) {
			items = append(items, fmt.Sprintf(`{"cve":{"id":"CVE-2031-000%d","descriptions":[{"value":"A flaw."}]}}`, i))
		}
	}
	page := items[min(start, len(items)):min(start+2, len(items))]
	fmt.Fprintf(w, `{"totalResults":%d,"vulnerabilities":[%s]}`, len(items), strings.Join(page, ","))
}

func daysAgo(days ...int) (times []time.Time) {
	for _, n := range days {
		times = append(times, time.Now().AddDate(0, 0, -n))
	}
	return times
}

// connect returns a client, the server's address, and the last digits of the ids that have come.
func connect(t *testing.T, handler http.Handler) (*Client, string, *string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	got := new(string)
	take := func(items []records.Item) (faulty bool, err error) {
		for _, item := range items {
			if faulty = faulty || item.Err != nil; item.Record != nil {
				*got += item.Record.ID[len(item.Record.ID)-1:]
			}
		}
		return faulty, nil
	}
	return &Client{Store: storetest.Open(t, storetest.File(t)), Take: take, Note: t.Logf, Pause: pause}, server.URL, got
}

func TestAStoppedRunGoesOnAndThenFetchesOnlyChanges(t *testing.T) {
	server := &nvd{t: t, modified: daysAgo(9, 9, 9, 9, 9), before: func(request int, w http.ResponseWriter) bool {
		if request == 2 {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return request == 2
	}}
	client, address, got := connect(t, server)
	if err := client.NVD(t.Context(), address, time.Time{}); err == nil || *got != "01" {
		t.Fatal(err, *got)
	}
	server.modified[0], server.last = time.Now().Add(-time.Second), time.Time{}
	// The change to a CVE that was fetched before the stop is caught up with.
	if err := client.NVD(t.Context(), address, time.Time{}); err != nil || *got != "012340" || !slices.Equal(server.starts, []int{0, 2, 2, 4, 0}) {
		t.Fatal(err, *got, server.starts)
	}
}

func TestPassingFailuresAreWaitedOut(t *testing.T) {
	server := &nvd{t: t, modified: daysAgo(300, 150, 1, 900), before: func(request int, w http.ResponseWriter) bool {
		switch request {
		case 1:
			fmt.Fprint(w, `{"totalResults":1,"vulnerabilities":[]}`)
		case 2:
			w.WriteHeader(http.StatusForbidden)
		case 3:
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return request <= 3
	}}
	client, address, got := connect(t, server)
	if err := client.NVD(t.Context(), address, daysAgo(365)[0]); err != nil || *got != "012" {
		t.Fatal(err, *got)
	}
}

func TestNoCVEIsLostWhenOneLeavesTheWindow(t *testing.T) {
	server := &nvd{t: t, modified: daysAgo(2, 2, 2, 2, 2)}
	server.before = func(request int, _ http.ResponseWriter) bool {
		if request == 2 {
			server.modified[0] = time.Now().Add(time.Second)
		}
		return false
	}
	client, address, got := connect(t, server)
	if err := client.NVD(t.Context(), address, daysAgo(5)[0]); err != nil || !strings.Contains(*got, "2") || !strings.Contains(*got, "34") {
		t.Fatal(err, *got)
	}
}

func TestAnEntryThatLeavesKEVIsRemoved(t *testing.T) {
	var rows string
	client, address, _ := connect(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, rows) }))
	im := importer.Importer{Store: client.Store}
	client.Take = func(items []records.Item) (bool, error) {
		sound := slices.DeleteFunc(slices.Clone(items), func(item records.Item) bool { return item.Err != nil })
		return len(sound) < len(items), im.Add(t.Context(), sound)
	}
	const header = "cveID,dateAdded\n"
	const first, second, third = "CVE-2031-0001,2031-01-01\n", "CVE-2031-0002,2031-01-02\n", "CVE-2031-0003,2031-01-03\n"
	for _, step := range []struct {
		why, rows string
		listed    bool
	}{
		{"a record", `{"id":"CVE-2031-0002","description":"A flaw."}`, false},
		{"all", header + first + second + third, true},
		{"an old copy", header + first, true},
		{"a damaged copy", header + first + "CVE-\n" + third, true},
		{"a removal", header + first + third, false},
	} {
		rows = step.rows
		var stored *vuln.Stored
		err := errors.Join(client.File(t.Context(), "KEV", address), client.Store.Read(t.Context(), store.Owner(""), func(v *store.View) (err error) {
			stored, err = v.CVE(t.Context(), "CVE-2031-0002")
			return err
		}))
		if err != nil || (stored.Operator.KEV != nil) != step.listed {
			t.Fatalf("after %s: %v, %+v", step.why, err, stored)
		}
	}
}

func TestTheKeyDoesNotFollowARedirect(t *testing.T) {
	var keys []string
	client, address, _ := connect(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if keys = append(keys, r.Header.Get("apiKey")); r.URL.Path == "/" {
			http.Redirect(w, r, "/moved", http.StatusFound)
		} else {
			fmt.Fprint(w, `{"totalResults":0}`)
		}
	}))
	client.Key = "secret"
	if err := client.NVD(t.Context(), address, time.Time{}); err != nil || !slices.Equal(keys, []string{"secret", ""}) {
		t.Fatal(err, keys)
	}
}

func TestARefusedKeyIsNamed(t *testing.T) {
	client, address, _ := connect(t, http.NotFoundHandler())
	client.Key = "secret"
	if err := client.NVD(t.Context(), address, time.Time{}); err == nil || !strings.Contains(err.Error(), "404 Not Found; check that the API key") {
		t.Fatal(err)
	}
}
