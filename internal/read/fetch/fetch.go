// Package fetch downloads the addresses that a user gives, within limits of time and size.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

const maxRedirects = 5

// A Client downloads pages. It is safe for concurrent use.
type Client struct {
	limits limit.Limits
	// Tests replace these two, as all their servers are on loopback.
	internal func(netip.AddrPort) bool
	proxy    func(*http.Request) (*url.URL, error)
}

// New returns a Client that honours HTTP_PROXY, HTTPS_PROXY and NO_PROXY.
func New(limits limit.Limits) *Client {
	return &Client{limits: limits, internal: isInternal, proxy: http.ProxyFromEnvironment}
}

// A Page is what an address gave.
type Page struct {
	Body        []byte
	ContentType string
	// Path is the path of the address that the redirects ended at.
	Path string
	// Version lets a later request ask whether the page has changed.
	Version Version
	// Unchanged says that the page is still the version that the request knew. It then has no body.
	Unchanged bool
}

// A Version is what a server calls one state of a page. Either field may be empty.
type Version struct{ ETag, LastModified string }

// A Request asks for one http or https address.
type Request struct {
	Address string
	// Known makes the request conditional.
	Known Version
	// Hostile marks an address that the user did not name. It must be public, as must all that it redirects to.
	Hostile bool
	// Header is sent to the address, and not to where it redirects.
	Header http.Header
	// Into, if set, takes the body as it comes, and the page has none.
	Into io.Writer
}

// Get downloads one http or https address. Its errors do not repeat the address.
func (c *Client) Get(ctx context.Context, address string) (*Page, error) {
	return c.Do(ctx, Request{Address: address})
}

// Do is like Get, for any request.
func (c *Client) Do(ctx context.Context, request Request) (*Page, error) {
	timed, cancel := context.WithTimeout(ctx, c.limits.FetchTime)
	defer cancel()
	page, err := c.get(timed, request)
	switch {
	case err == nil:
		return page, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case timed.Err() != nil:
		return nil, fmt.Errorf("the download took longer than the limit of %s", c.limits.FetchTime)
	}
	return nil, describe(err)
}

func (c *Client) get(ctx context.Context, asked Request) (*Page, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, asked.Address, nil)
	if err != nil || !isWeb(request.URL) {
		return nil, ErrNotWeb
	}
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Dossier)")
	request.Header.Set("Accept", "text/html, application/pdf, */*;q=0.8")
	maps.Copy(request.Header, asked.Header)
	if asked.Known.ETag != "" {
		request.Header.Set("If-None-Match", asked.Known.ETag)
	}
	if asked.Known.LastModified != "" {
		request.Header.Set("If-Modified-Since", asked.Known.LastModified)
	}

	// Each download has its own connections, so none is reused unjudged.
	g := newGuard(c)
	g.public.Store(asked.Hostile)
	defer g.transport.CloseIdleConnections()
	// Some sites set a cookie and redirect until it comes back. The jar lasts for one download.
	jar, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	if err != nil {
		return nil, err
	}
	client := http.Client{Transport: g, Jar: jar, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		for name := range asked.Header {
			delete(next.Header, name)
		}
		return checkRedirect(next, via)
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusNotModified && asked.Known != (Version{}) {
		return &Page{Version: asked.Known, Unchanged: true}, nil
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusNonAuthoritativeInfo {
		return nil, newStatusError(response)
	}
	if response.ContentLength > c.limits.FileBytes {
		return nil, limit.Exceeded("the download", c.limits.FileBytes)
	}
	body, err := c.body(response.Body, asked.Into)
	if err != nil {
		return nil, err
	}
	version := Version{ETag: response.Header.Get("ETag"), LastModified: response.Header.Get("Last-Modified")}
	return &Page{Body: body, ContentType: response.Header.Get("Content-Type"), Path: response.Request.URL.Path, Version: version}, nil
}

func (c *Client) body(r io.Reader, into io.Writer) ([]byte, error) {
	if into == nil {
		return limit.ReadAll(r, "the download", c.limits.FileBytes)
	}
	n, err := io.Copy(into, io.LimitReader(r, c.limits.FileBytes+1))
	if n > c.limits.FileBytes {
		err = limit.Exceeded("the download", c.limits.FileBytes)
	}
	return nil, err
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

func checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return fmt.Errorf("it redirects more than %d times", maxRedirects)
	}
	if !isWeb(next.URL) {
		return errors.New("it redirects to an address that is not http or https")
	}
	// The address that the user gave may hold a token.
	next.Header.Del("Referer")
	return nil
}

// WithoutCredentials returns an address less any user name, password or query that grants access, even if it is malformed.
func WithoutCredentials(address string) string {
	const secrets prose.Cues = "token*|key|apikey|sig|signature|secret|password|auth*|credential*|session*|jwt|accesstoken"
	if path, query, _ := strings.Cut(address, "?"); prose.NewPhrase(query).Has(secrets) {
		address = path
	}
	scheme, rest, found := strings.Cut(address, "://")
	if !found {
		return address
	}
	authority := rest
	if _, err := url.Parse(address); err == nil {
		if end := strings.IndexAny(rest, "/?#"); end >= 0 {
			authority = rest[:end]
		}
	}
	return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
}
