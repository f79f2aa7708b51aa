package server_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestOnlyLocalHostNamesAreAnswered(t *testing.T) {
	s := servertest.Start(t, noWorkers)
	for host, status := range map[string]int{
		"localhost": 200, "LOCALHOST:9000": 200, "127.0.0.1:1": 200, "[::1]:8740": 200,
		"rebound.example": 403, "localhost.rebound.example": 403, "127.0.0.1.rebound.example": 403, "0.0.0.0:8740": 403,
	} {
		c := s.AsOwner()
		c.Header.Set("Host", host)
		c.Get("/healthz").Want(status)
		c.Get("/api/reports").Want(status)
	}
}

func TestOtherSitesCannotUseASession(t *testing.T) {
	s := servertest.Start(t, noWorkers)
	browser := s.Anyone()
	browser.Get("/?token=" + s.Token).Want(303)
	for _, c := range []struct {
		method string
		header http.Header
		status int
	}{
		{"PUT", http.Header{"Origin": {s.URL}, "Sec-Fetch-Site": {"same-origin"}}, 200},
		{"PUT", http.Header{"Origin": {s.URL}}, 200},
		{"PUT", http.Header{"Origin": {"https://other.example"}, "Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Dest": {"document"}}, 403},
		{"PUT", http.Header{"Origin": {"http://127.0.0.1:1"}, "Sec-Fetch-Site": {"same-site"}, "Sec-Fetch-Dest": {"document"}}, 403},
		{"PUT", http.Header{"Origin": {"http://127.0.0.1:1"}}, 403},
		{"PUT", http.Header{"Origin": {"null"}}, 403},
		{"GET", http.Header{"Sec-Fetch-Site": {"same-site"}, "Sec-Fetch-Dest": {"image"}}, 403},
		{"GET", http.Header{"Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Dest": {"document"}}, 200},
	} {
		browser.Header = c.header
		browser.Do(c.method, "/api/interests", `{}`).Want(c.status)
	}
}

func TestALargeBodyIsRefused(t *testing.T) {
	c := servertest.Start(t, noWorkers).AsOwner()
	// The client asks first, as curl does. If it were still writing, it might meet the closed connection before the answer.
	c.Header.Set("Expect", "100-continue")
	c.Do("PUT", "/api/interests", "{}"+strings.Repeat(" ", route.MaxBody)).Want(413, "limit")
	c.Do("POST", "/api/uploads/text", map[string]string{"text": strings.Repeat("A long report. ", route.MaxBody/10)}).Want(202)
}

func TestStrangersAreSlowedDown(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, noWorkers)
	for i := 0; s.Anyone().Get("/api/me").Status != http.StatusTooManyRequests; i++ {
		if i == 20_000 {
			t.Fatal("no request was refused")
		}
	}
	s.AsOwner().Get("/api/me").Want(200)
}

func TestOtherMachinesNeedAccountsAndHTTPS(t *testing.T) {
	base, err := dossier.OpenBase(t.Context(), storetest.File(t), dossier.BaseOptions{Create: true})
	check(t, err)
	defer base.Close()
	refused := func(options server.Options, why string) {
		t.Helper()
		options.Base = base
		if _, err := server.Listen(t.Context(), options); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: got %v, want %q", options.Address, err, why)
		}
	}
	refused(server.Options{Address: ":0"}, "accounts")
	refused(server.Options{Address: "0.0.0.0:0", Token: "a-token-is-not-enough"}, "accounts")
	refused(server.Options{Address: "127.0.0.1:0", URL: &url.URL{Scheme: "https", Host: "dossier.example"}}, "accounts")
	_, err = base.AddAccount(t.Context(), "ana", dossier.AccountSettings{})
	check(t, err)
	refused(server.Options{Address: ":0"}, "in the clear")
}

const password = "twelve wrens or more"

func withAccount(t *testing.T) func(*server.Options) {
	return func(o *server.Options) {
		_, err := o.Base.AddAccount(t.Context(), "ana", dossier.AccountSettings{Role: intel.Analyst, Clearance: intel.TLPAmber, Password: password})
		check(t, err)
	}
}

func behindProxy(o *server.Options) { o.URL = &url.URL{Scheme: "https", Host: "dossier.example"} }

func TestBehindAProxy(t *testing.T) {
	s := servertest.Start(t, noWorkers, withAccount(t), behindProxy, func(o *server.Options) { o.Token = "the-start-up-token" })
	s.WithToken("the-start-up-token").Get("/api/me").Want(401)
	s.Anyone().Get("/?token=").Want(303, "failed=wrong")
	c := s.Anyone()
	c.Header = http.Header{"Host": {"dossier.example"}, "Origin": {"https://dossier.example"}}
	reply := c.Do("POST", "/login", url.Values{"name": {"ana"}, "password": {password}}).Want(303)
	if cookie := reply.Header.Get("Set-Cookie"); !strings.HasPrefix(cookie, "__Host-") || !strings.Contains(cookie, "Secure") || reply.Header.Get("Strict-Transport-Security") == "" {
		t.Errorf("the headers are %v", reply.Header)
	}
	c.Header.Set("Host", "other.example")
	c.Get("/healthz").Want(403)
}

func TestServesHTTPS(t *testing.T) {
	mock := httptest.NewTLSServer(nil)
	defer mock.Close()
	s := servertest.Start(t, noWorkers, func(o *server.Options) { o.Certificate = &mock.TLS.Certificates[0] })
	client := mock.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Get(s.Link())
	check(t, err)
	defer response.Body.Close()
	if cookies := response.Cookies(); len(cookies) != 1 || !cookies[0].Secure {
		t.Errorf("the cookies are %v", cookies)
	}
}

func TestTheLinkNamesTheCertificatesHost(t *testing.T) {
	certificate := &tls.Certificate{Leaf: &x509.Certificate{DNSNames: []string{"*.team.example", "dossier.example"}}, Certificate: [][]byte{nil}}
	s := servertest.Start(t, noWorkers, withAccount(t), func(o *server.Options) { o.Address, o.Certificate = ":0", certificate })
	if want := fmt.Sprintf("https://dossier.example:%d/", s.Addr().(*net.TCPAddr).Port); s.Link() != want {
		t.Errorf("the link is %s, want %s", s.Link(), want)
	}
}

func TestATAXIIClientThatAcceptsHTMLIsChallenged(t *testing.T) {
	c := servertest.Start(t, noWorkers).Anyone()
	c.Header.Set("Accept", "text/html, image/gif, image/jpeg, */*; q=0.2")
	c.Get("/taxii2/").Want(401, "Basic password")
	c.Get("/").Want(303)
}

func TestTheLogHoldsNoSecretAndNoReportsText(t *testing.T) {
	var log bytes.Buffer
	var token string
	t.Run("serving", func(t *testing.T) {
		s := servertest.Start(t, withAccount(t), func(o *server.Options) {
			o.Log = slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		})
		token = s.Token
		s.Anyone().Get("/?token=" + token).Want(303)
		s.Anyone().Do("POST", "/login", url.Values{"name": {password}, "password": {password}}).Want(303)
		s.AsOwner().Get("/api/search?q=godwit").Want(200)
		var upload intel.Upload
		s.AsOwner().Do("POST", "/api/uploads/text", `{"name": "godwit", "text": "It calls godwit[.]example."}`).Want(202).JSON(&upload)
		s.AsOwner().Await(upload.SHA256)
	})
	for text, want := range map[string]bool{token: false, password: false, "godwit": false, `"route":"GET /api/search"`: true, `"status":"stored"`: true} {
		if strings.Contains(log.String(), text) != want {
			t.Errorf("%q is in the log: %t\n%s", text, !want, &log)
		}
	}
}

func TestARequestInHandOutlastsTheShutdown(t *testing.T) {
	base, err := dossier.OpenBase(t.Context(), storetest.File(t), dossier.BaseOptions{Create: true})
	check(t, err)
	defer base.Close()
	s, err := server.Listen(t.Context(), server.Options{Base: base, Address: "127.0.0.1:0", Log: slog.New(slog.DiscardHandler)})
	check(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx) }()
	conn, err := net.Dial("tcp", s.Addr().String())
	check(t, err)
	defer conn.Close()
	exchange := func(request, want string) {
		t.Helper()
		reply := make([]byte, 4096)
		_, err := conn.Write([]byte(request))
		check(t, err)
		if n, err := conn.Read(reply); !bytes.Contains(reply[:n], []byte(want)) {
			t.Fatalf("got %q and %v, want %q", reply[:n], err, want)
		}
	}
	const head = "PUT /api/interests HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 2\r\nExpect: 100-continue\r\n"
	exchange(head+"Authorization: Bearer "+s.Token+"\r\n\r\n", "100 Continue")
	stop()
	exchange("{}", "200 OK")
	check(t, <-ended)
}

func TestAFaultOfTheDatabaseIsNotShown(t *testing.T) {
	s := servertest.Start(t, noWorkers, func(o *server.Options) { o.Log = slog.New(slog.DiscardHandler) })
	check(t, s.Base.Close())
	for _, path := range []string{"/healthz", "/api/reports"} {
		if reply := s.AsOwner().Get(path).Want(503); strings.Contains(reply.Body, "dossier.db") {
			t.Errorf("%s: %s", path, reply.Body)
		}
	}
}
