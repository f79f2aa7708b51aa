package servertest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// A Client calls a server. It keeps cookies, and follows no redirect.
type Client struct {
	// Token is sent as Bearer, if it is set, and Header with each request.
	Token  string
	Header http.Header
	server *Server
	http   http.Client
}

// WithToken returns a client that sends a token.
func (s *Server) WithToken(token string) *Client {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	transport := &http.Transport{DisableKeepAlives: true, ExpectContinueTimeout: time.Minute}
	return &Client{Token: token, Header: http.Header{}, server: s, http: http.Client{Jar: jar, CheckRedirect: stay, Transport: transport}}
}

// A Raw is a body that is sent as it is.
type Raw struct{ Type, Data string }

// Get is Do without a body.
func (c *Client) Get(path string) Reply {
	c.server.t.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Do sends a request. The body is nil, a [Raw], a form's url.Values, a string of JSON, or a value to encode as JSON.
func (c *Client) Do(method, path string, body any) Reply {
	t := c.server.t
	t.Helper()
	raw := Raw{Type: "application/json"}
	switch body := body.(type) {
	case nil:
	case Raw:
		raw = body
	case url.Values:
		raw = Raw{"application/x-www-form-urlencoded", body.Encode()}
	case string:
		raw.Data = body
	default:
		data, err := json.Marshal(body)
		must(t, err)
		raw.Data = string(data)
	}
	request, err := http.NewRequestWithContext(t.Context(), method, c.server.URL+path, strings.NewReader(raw.Data))
	must(t, err)
	if raw.Data != "" {
		request.Header.Set("Content-Type", raw.Type)
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	maps.Copy(request.Header, c.Header)
	request.Host = c.Header.Get("Host")
	response, err := c.http.Do(request)
	must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return Reply{response.StatusCode, response.Header, string(data), method + " " + path, t}
}

// A Reply is a whole response.
type Reply struct {
	Status  int
	Header  http.Header
	Body    string
	request string
	t       testing.TB
}

// Want ends the test unless the reply has a status, and its body each of some texts.
func (r Reply) Want(status int, texts ...string) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: status %d, want %d: %.500s", r.request, r.Status, status, r.Body)
	}
	for _, text := range texts {
		if !strings.Contains(r.Body, text) {
			r.t.Fatalf("%s: no %q in %.2000s", r.request, text, r.Body)
		}
	}
	return r
}

// JSON decodes the body.
func (r Reply) JSON(into any) {
	r.t.Helper()
	must(r.t, json.NewDecoder(bytes.NewBufferString(r.Body)).Decode(into))
}

// Await returns the client's upload with an id, once it has ended.
func (c *Client) Await(id string) (upload intel.Upload) {
	c.server.t.Helper()
	c.server.Until("the upload has ended", func() bool {
		upload = intel.Upload{}
		c.Get("/api/uploads/" + id).Want(http.StatusOK).JSON(&upload)
		return !upload.Pending()
	})
	return upload
}
