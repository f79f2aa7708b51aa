// Package policy decides what may be sent to an endpoint, and sees that it goes nowhere else.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// An Endpoint is an address, with the strictest marking that it may be sent.
type Endpoint struct {
	url       *url.URL
	loopback  bool
	clearance intel.TLP
}

// New checks an address. Without a clearance, a model on this machine may be sent anything, and any other up to GREEN.
// Its errors do not repeat the address, in which a user may have put a key.
func New(address, model string, clearance intel.TLP) (Endpoint, error) {
	u, err := url.Parse(strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(address), "/"), "/chat/completions"))
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return Endpoint{}, errors.New("the language model's address must be a URL such as http://127.0.0.1:11434/v1")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return Endpoint{}, errors.New("the language model's address takes no user, password or query; put the key in DOSSIER_LLM_KEY")
	case clearance != "" && clearance.Stricter(intel.TLPClear) != clearance:
		return Endpoint{}, fmt.Errorf("the language model's clearance %q is no TLP level", clearance)
	}
	u.Path = cmp.Or(u.Path, "/v1")
	e := Endpoint{u, isLoopback(u.Hostname()), cmp.Or(clearance, intel.TLPGreen)}
	// A local Ollama passes the requests for such a model on to its maker's servers.
	relayed := strings.HasSuffix(model, "-cloud") || strings.HasSuffix(model, ":cloud")
	if clearance == "" && e.loopback && !relayed {
		e.clearance = intel.TLPRed
	}
	return e, nil
}

// isLoopback goes by the spelling alone, as another name may resolve differently a moment later.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// URL returns the address of one of the API's paths.
func (e Endpoint) URL(path string) string { return e.url.JoinPath(path).String() }

// Permit returns an error unless text with a marking may be sent. What has none counts as AMBER.
func (e Endpoint) Permit(marking intel.TLP) error {
	level := cmp.Or(marking, intel.TLPAmber)
	if level.Stricter(intel.TLPClear) != level {
		level = intel.TLPRed
	}
	if e.clearance.Stricter(level) == e.clearance {
		return nil
	}
	what := "text without a TLP marking"
	if marking != "" {
		what = "TLP:" + string(level) + " text"
	}
	return fmt.Errorf("%s is not sent to this endpoint; if it is fit for that, declare it with --llm-clearance %s", what, strings.ToLower(string(level)))
}

// HTTP returns a client that shows a request to the endpoint alone.
func (e Endpoint) HTTP(timeout time.Duration) *http.Client {
	dialer := net.Dialer{Timeout: 10 * time.Second}
	transport := &http.Transport{DialContext: dialer.DialContext, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute}
	if e.loopback {
		dialer.Control = onlyLoopback
	} else if e.url.Scheme == "https" {
		// A proxy only tunnels TLS, but would read plain HTTP.
		transport.Proxy = http.ProxyFromEnvironment
	}
	return &http.Client{
		Transport: transport, Timeout: timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func onlyLoopback(_, address string, _ syscall.RawConn) error {
	if host, _, _ := net.SplitHostPort(address); !isLoopback(host) {
		return fmt.Errorf("localhost resolves to %s, which is not this machine", host)
	}
	return nil
}
