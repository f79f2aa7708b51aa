package main

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/llm/llmtest"
)

// A watch runs commands beside a model, a feed and a proxy, and knows what each was sent.
type watch struct {
	*testing.T
	model   *llmtest.Server
	site    string
	proxied atomic.Int32
	env     []string
}

// marked returns a report that the model may be sent only if its marking is GREEN. Each has its own code word.
func marked(marking, word string) string {
	return marking + "\n\nThe operators deployed the " + word + " backdoor, which logs all keystrokes."
}

func newWatch(t *testing.T) *watch {
	t.Parallel()
	w := &watch{T: t, model: &llmtest.Server{Model: llmtest.Expert(llmtest.Truth{})}}
	mux := http.NewServeMux()
	mux.Handle("/v1/", w.model)
	mux.Handle("/moved/", http.RedirectHandler("/v1/chat/completions", http.StatusTemporaryRedirect))
	mux.HandleFunc("/feeds/{name}", func(out http.ResponseWriter, r *http.Request) {
		fmt.Fprint(out, `<rss version="2.0"><channel><title>Notes</title>`)
		for _, level := range []string{"GREEN", "RED"} {
			word := r.PathValue("name") + level
			fmt.Fprintf(out, "<item><title>Notes</title><guid>%s</guid><description>%s</description></item>", word, marked("TLP:"+level, word))
		}
		fmt.Fprint(out, "</channel></rss>")
	})
	// The proxy ends each tunnel itself, with a certificate that nobody trusts.
	untrusted := httptest.NewTLSServer(nil)
	site, proxy := httptest.NewServer(mux), httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		w.proxied.Add(1)
		if conn, _, err := http.NewResponseController(out).Hijack(); err == nil {
			defer conn.Close()
			fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\n")
			_ = tls.Server(conn, untrusted.TLS).HandshakeContext(t.Context()) // The client breaks it off.
		}
	}))
	t.Cleanup(func() { site.Close(); proxy.Close(); untrusted.Close() })
	home := t.TempDir()
	w.site, w.env = site.URL, append(os.Environ(), "DOSSIER_DB="+home+"/kb.db", "DOSSIER_TOKEN=a-token-for-this-test", "NO_PROXY=", "no_proxy=")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		w.env = append(w.env, name+"="+home)
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"} {
		w.env = append(w.env, name+"="+proxy.URL, strings.ToLower(name)+"="+proxy.URL)
	}
	return w
}

func (w *watch) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(w.Context(), "dossier", args...)
	command.Env = w.env
	return command
}

// run gives a command some input, and expects a text in its output.
func (w *watch) run(input, want string, args ...string) {
	w.Helper()
	command := w.command(args...)
	command.Stdin = strings.NewReader(input)
	if out, _ := command.CombinedOutput(); !strings.Contains(string(out), want) {
		w.Fatalf("%s: no %q in %s", args, want, out)
	}
}

func clearedForGreen(address string, args ...string) []string {
	return append(args, "--llm", address, "--llm-model", "mock", "--llm-clearance", "green")
}

// expect checks which of some code words reached the model, and that nothing went through the proxy.
func (w *watch) expect(sent []string, kept ...string) {
	w.Helper()
	received := strings.Join(w.model.Received(), "")
	for _, word := range slices.Concat(sent, kept) {
		if got := strings.Contains(received, word); got != slices.Contains(sent, word) {
			w.Errorf("%s was sent: %t", word, got)
		}
	}
	if n := w.proxied.Load(); n > 0 {
		w.Errorf("the proxy got %d requests", n)
	}
}

func (w *watch) addFeeds() {
	w.run("", "", "feed", "add", w.site+"/feeds/OPEN")
	w.run("", "", "feed", "add", "--tlp", "amber", w.site+"/feeds/PAID")
}

func TestAFeedsReportsReachAModelOnlyWithinItsClearance(t *testing.T) {
	w := newWatch(t)
	w.addFeeds()
	w.run("", "is not sent to this endpoint", clearedForGreen(w.site+"/v1", "feed", "poll")...)
	w.expect([]string{"OPENGREEN"}, "OPENRED", "PAIDGREEN", "PAIDRED")
}

func TestAServersReportsReachAModelOnlyWithinItsClearance(t *testing.T) {
	w := newWatch(t)
	w.addFeeds()
	server := w.command(clearedForGreen(w.site+"/v1", "serve", "--listen", "127.0.0.1:0")...)
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The test's context has ended it.
	line, _ := bufio.NewReader(out).ReadString('\n')
	link, err := url.Parse(strings.TrimSpace(line))
	if err != nil || link.Port() == "" {
		t.Fatalf("the server did not start: %q", line)
	}
	call := func(method, path, body string) string {
		request, _ := http.NewRequestWithContext(t.Context(), method, "http://"+link.Host+"/api/"+path, strings.NewReader(body))
		request.Header = http.Header{"Authorization": {"Bearer a-token-for-this-test"}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		if response.StatusCode >= 300 {
			t.Fatalf("%s: %s", path, answer)
		}
		return string(answer)
	}
	call("POST", "uploads/text", fmt.Sprintf(`{"text": %q, "tlp": "green"}`, marked("", "RELEASED")))
	call("POST", "uploads/text", fmt.Sprintf(`{"text": %q}`, marked("", "UNMARKED")))
	call("POST", "uploads/text", fmt.Sprintf(`{"text": %q, "tlp": "green"}`, marked("TLP:RED", "UNDERSTATED")))
	call("POST", "uploads/text", fmt.Sprintf(`{"text": %q, "tlp": "red"}`, marked("TLP:GREEN", "RAISED")))
	for deadline := time.Now().Add(2 * time.Minute); strings.Count(call("GET", "reports", ""), `"findings"`) < 8; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the reports were never stored")
		}
	}
	w.expect([]string{"OPENGREEN", "RELEASED"}, "OPENRED", "PAIDGREEN", "PAIDRED", "UNMARKED", "UNDERSTATED", "RAISED")
}

func TestNoRedirectOrProxyCarriesAReportElsewhere(t *testing.T) {
	w := newWatch(t)
	w.run(marked("TLP:GREEN", "MOVED"), "redirects are not followed", clearedForGreen(w.site+"/moved/v1", "extract", "-")...)
	remote := []string{"extract", "-", "--llm", "https://model.invalid/v1", "--llm-model", "mock"}
	w.run(marked("", "UNMARKED"), "--llm-clearance amber", remote...)
	w.expect(nil, "MOVED")
	// What may be sent does go through the proxy, which cannot pass for the endpoint.
	if w.run(marked("TLP:GREEN", "OPEN"), "certificate", remote...); w.proxied.Load() == 0 {
		t.Error("the proxy was not asked")
	}
}
