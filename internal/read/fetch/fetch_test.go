package fetch

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// client takes the given loopback servers for public ones.
func client(public ...*httptest.Server) *Client {
	c := New(limit.Limits{FileBytes: 1000, FetchTime: 5 * time.Second})
	c.proxy = http.ProxyURL(nil)
	c.internal = func(target netip.AddrPort) bool {
		for _, server := range public {
			if server.Listener.Addr().String() == target.String() {
				return false
			}
		}
		return true
	}
	return c
}

func redirect(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
}

func TestRedirectsDoNotLeadFromPublicToInternal(t *testing.T) {
	var reached atomic.Int32
	target := serve(t, func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	inner, outer := serve(t, redirect), serve(t, redirect)
	via := func(server *httptest.Server, to string) string { return server.URL + "?to=" + url.QueryEscape(to) }

	for _, address := range []string{
		via(outer, target.URL),
		via(outer, strings.Replace(target.URL, "127.0.0.1", "localhost", 1)),
		via(inner, via(outer, target.URL)),
	} {
		if _, err := client(outer).Get(t.Context(), address); err == nil || !strings.Contains(err.Error(), "private") || reached.Load() != 0 {
			t.Errorf("%s: got %v, and reached the target %d times", address, err, reached.Load())
		}
	}
	if _, err := client(outer).Get(t.Context(), via(inner, target.URL)); err != nil {
		t.Errorf("internal to internal: %v", err)
	}
	if _, err := client(outer, target).Get(t.Context(), via(outer, target.URL)); err != nil {
		t.Errorf("public to public: %v", err)
	}
}

func TestProxyIsUsedAndRedirectsAreStillJudged(t *testing.T) {
	unused := func(http.ResponseWriter, *http.Request) { t.Error("the proxy was bypassed") }
	public, internal := serve(t, unused), serve(t, unused)
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("to") {
			redirect(w, r)
		}
	})
	c := client(public)
	c.proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL) }
	if _, err := c.Get(t.Context(), public.URL+"?to="+public.URL); err != nil {
		t.Error(err)
	}
	if _, err := c.Get(t.Context(), public.URL+"?to="+internal.URL); err == nil || !strings.Contains(err.Error(), "private") {
		t.Errorf("got %v", err)
	}
}

func TestFailures(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/scheme":
			http.Redirect(w, r, "ftp://"+r.Host, http.StatusFound)
		case "/packed":
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			_, _ = packer.Write(make([]byte, 1<<16))
			_ = packer.Close()
		case "/cut":
			w.Header().Set("Content-Length", "500")
			_, _ = io.WriteString(w, "start")
		default:
			http.NotFound(w, r)
		}
	})
	base := strings.Replace(server.URL, "//", "//ann:secret@", 1)
	for address, want := range map[string]string{
		base + "/loop": "more than 5 times", base + "/scheme": "not http", base + "/packed": "limit of 1000 bytes",
		base + "/cut": "truncated", base + "/gone": "404 Not Found", base + "/%zz": "not a valid", "file:///report.txt": "not a valid",
	} {
		if _, err := client().Get(t.Context(), address); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}

func TestSlowBodyTimesOut(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	c := client()
	c.limits.FetchTime = 50 * time.Millisecond
	if _, err := c.Get(t.Context(), server.URL); err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("got %v", err)
	}
}

func TestIsInternal(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1": true, "10.1.2.3": true, "169.254.1.1": true, "100.64.0.1": true, "0.0.0.0": true, "::1": true, "fd00::1": true,
		"fe80::1%eth0": true, "::ffff:192.168.0.1": true, "64:ff9b::a00:1": true, "203.0.113.7": false, "2001:db8::1": false,
	} {
		if isInternal(netip.AddrPortFrom(netip.MustParseAddr(address), 80)) != want {
			t.Errorf("isInternal(%s) is not %v", address, want)
		}
	}
}

func TestWithoutCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"https://a:b@host.example/@c":                     "https://host.example/@c",
		"https://a:b/c@host.example/":                     "https://host.example/",
		"https://host.example/a?id=1&X-Amz-Signature=f00": "https://host.example/a",
		"https://host.example/a?id=1":                     "https://host.example/a?id=1",
		"https://host.example/@c":                         "https://host.example/@c",
	} {
		if got := WithoutCredentials(address); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}

func TestHostileAddressesMustBePublic(t *testing.T) {
	var reached atomic.Int32
	inner, outer := serve(t, func(http.ResponseWriter, *http.Request) { reached.Add(1) }), serve(t, func(http.ResponseWriter, *http.Request) {})
	if _, err := client(outer).Do(t.Context(), Request{Address: inner.URL, Hostile: true}); !errors.Is(err, ErrInternal) || reached.Load() != 0 {
		t.Errorf("got %v, and reached the server %d times", err, reached.Load())
	}
	if _, err := client(outer).Do(t.Context(), Request{Address: outer.URL, Hostile: true}); err != nil {
		t.Error(err)
	}
}

func TestCookieLastsThroughOneDownload(t *testing.T) {
	var welcomes atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("seen"); err != nil {
			welcomes.Add(1)
			w.Header().Set("Set-Cookie", "seen=1")
			http.Redirect(w, r, "/", http.StatusFound)
		}
	})
	c := client(server)
	for range 2 {
		if _, err := c.Get(t.Context(), server.URL); err != nil {
			t.Fatal(err)
		}
	}
	if welcomes.Load() != 2 {
		t.Errorf("two downloads came without the cookie %d times", welcomes.Load())
	}
}
