package client_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
	"github.com/dossier-cti/dossier/internal/llm/schema"
)

type fault = func(n int, w http.ResponseWriter, r *http.Request) bool

func start(t *testing.T, options *client.Options, f fault) (*client.Client, *llmtest.Server) {
	t.Parallel()
	mock := &llmtest.Server{Fault: f, Model: func(llmtest.Request) any { return `{"word": "right"}` }}
	server := httptest.NewServer(mock)
	t.Cleanup(server.Close)
	options.URL, options.Model = server.URL+"/v1", "m"
	c, err := client.New(*options)
	if err != nil {
		t.Fatal(err)
	}
	return c, mock
}

func ask(t *testing.T, c *client.Client, marking intel.TLP) (word string, record *intel.Consultation) {
	record = c.Consult("subject", marking, func(s *client.Session) error {
		room, _ := s.Room()
		answer, err := client.Ask(t.Context(), s, client.Question[struct{ Word string }]{
			Name: "word", Messages: []client.Message{client.User(strings.Repeat("la ", room-200))}, Schema: schema.Object(schema.With("word", schema.Text(9))),
		})
		word = answer.Word
		return err
	})
	return word, record
}

// faults holds what an endpoint may do instead of answering.
func faults() map[string]http.HandlerFunc {
	refuse := func(status int, message, retryAfter string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", retryAfter)
			llmtest.Refuse(w, status, message)
		}
	}
	complete := func(content, reason string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { llmtest.Complete(w, content, reason, 6) }
	}
	raw := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	return map[string]http.HandlerFunc{
		"filtered":   complete(`{"word": "wr`, "content_filter"),
		"refusal":    raw(`{"choices": [{"message": {"content": null, "refusal": "I cannot help."}, "finish_reason": "stop"}]}`),
		"late error": raw(`{"error": {"code": 502, "message": "Provider is down"}}`),
		"parts":      raw(`{"error": null, "choices": [{"message": {"content": [{"type": "thinking", "thinking": []}, {"type": "text", "text": "{\"word\": \"parts\"}"}]}}]}`),
		"429":        refuse(429, "Rate limit reached", "0"),
		"500":        refuse(500, "The server had an error", ""),
		"no model":   refuse(404, `model "m" not found`, ""),
		"quota":      refuse(429, "Quota exceeded", "3600"),
		"overflow":   refuse(500, "Context size has been exceeded.", ""),
		"stall":      func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"stall in the body": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, `{"choices": [`)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		},
		"cut off":      complete(`{"word": "wr`, "length"),
		"invalid JSON": complete(`{word: wrong}`, "stop"),
		"wrong type":   complete(`{"word": 7}`, "stop"),
		"web page":     raw("<html>Welcome"),
	}
}

func during(requests int, name string) fault {
	return func(n int, w http.ResponseWriter, r *http.Request) bool {
		if n <= requests {
			faults()[name](w, r)
		}
		return n <= requests
	}
}

func TestAPassingFaultIsOvercome(t *testing.T) {
	for _, name := range []string{"429", "500", "overflow", "stall", "stall in the body", "cut off", "invalid JSON", "wrong type"} {
		t.Run(name, func(t *testing.T) {
			c, mock := start(t, &client.Options{Timeout: 1500 * time.Millisecond}, during(1, name))
			if word, record := ask(t, c, ""); word != "right" || record.Failure != "" || len(mock.Received()) != 2 {
				t.Errorf("%q after %d requests: %+v", word, len(mock.Received()), record)
			}
		})
	}
}

func TestALastingFaultIsToldAndNotWaitedForAgain(t *testing.T) {
	for name, want := range map[string]struct {
		failure  string
		requests int
	}{
		"429": {"429 Too Many Requests: Rate limit reached", 8}, "quota": {"Quota exceeded", 2}, "no model": {`model "m" not found`, 2},
		"stall": {"no answer in 500ms", 2}, "overflow": {"Context size", 8}, "cut off": {"cut off", 10}, "invalid JSON": {"not the JSON", 10}, "web page": {"/v1", 5},
		"filtered": {"refused to answer", 5}, "refusal": {"refused to answer", 5}, "late error": {"Provider is down", 5},
	} {
		t.Run(name, func(t *testing.T) {
			timeout := map[string]time.Duration{"stall": 500 * time.Millisecond}[name]
			c, mock := start(t, &client.Options{Timeout: timeout, Cache: t.TempDir()}, during(1000, name))
			for range 5 {
				if word, record := ask(t, c, ""); word != "" || !strings.Contains(record.Failure, want.failure) {
					t.Fatalf("%q: %+v", word, record)
				}
			}
			if n := len(mock.Received()); n > want.requests || c.Usage().Failures != 5 {
				t.Errorf("%d requests: %+v", n, c.Usage())
			}
		})
	}
}

func TestContentInParts(t *testing.T) {
	c, _ := start(t, &client.Options{}, during(1, "parts"))
	if word, record := ask(t, c, ""); word != "parts" {
		t.Errorf("%q: %+v", word, record)
	}
}

func TestRetryAfter(t *testing.T) {
	c, _ := start(t, &client.Options{}, func(n int, w http.ResponseWriter, _ *http.Request) bool {
		if n == 1 {
			w.Header().Set("Retry-After", "1")
			llmtest.Refuse(w, 429, "Slow down")
		}
		return n == 1
	})
	started := time.Now()
	if word, _ := ask(t, c, ""); word != "right" || time.Since(started) < time.Second {
		t.Errorf("%q after %s", word, time.Since(started))
	}
}

func TestASilentlyCutPromptIsSentShorter(t *testing.T) {
	options := client.Options{Cache: t.TempDir()}
	c, mock := start(t, &options, func(_ int, w http.ResponseWriter, r *http.Request) bool {
		if r.ContentLength > 4*4096 {
			llmtest.Complete(w, `{"word": "wrong"}`, "stop", 4096)
		}
		return r.ContentLength > 4*4096
	})
	if word, _ := ask(t, c, ""); word != "right" || len(mock.Received()) != 3 {
		t.Errorf("%q after %d requests", word, len(mock.Received()))
	}
	next, err := client.New(options)
	if err != nil {
		t.Fatal(err)
	}
	if word, _ := ask(t, next, ""); word != "right" || len(mock.Received()) != 3 {
		t.Errorf("a repeated run gave %q, and made %d requests in all", word, len(mock.Received()))
	}
}

func TestReasoningModel(t *testing.T) {
	c, mock := start(t, &client.Options{}, func(n int, w http.ResponseWriter, _ *http.Request) bool {
		if n == 1 {
			llmtest.Refuse(w, 400, "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
		} else {
			llmtest.Complete(w, "<think>{hm}</think>\n```json\n{\"word\": \"right\"}\n```", "stop", 6)
		}
		return true
	})
	if word, record := ask(t, c, ""); word != "right" || strings.Contains(mock.Received()[1], "temperature") {
		t.Errorf("%q: %+v", word, record)
	}
}

func TestARepeatedRequestIsFree(t *testing.T) {
	c, mock := start(t, &client.Options{Cache: t.TempDir(), Clearance: intel.TLPAmber}, nil)
	_, first := ask(t, c, "")
	word, second := ask(t, c, "")
	if u := c.Usage(); word != "right" || !reflect.DeepEqual(first, second) || u.Requests != 1 || u.Cached != 1 || u.PromptTokens != first.PromptTokens || u.AnswerTokens == 0 {
		t.Errorf("%+v, then %+v: %+v", first, second, u)
	}
	if word, record := ask(t, c, intel.TLPRed); word != "" || !strings.Contains(record.Failure, "--llm-clearance red") || len(mock.Received()) != 1 {
		t.Errorf("%q: %+v", word, record)
	}
}

func TestTheKeyGoesOnlyToTheEndpoint(t *testing.T) {
	const key = "sk-0123456789"
	elsewhere := &llmtest.Server{}
	other := httptest.NewServer(elsewhere)
	t.Cleanup(other.Close)
	for _, status := range []int{200, 307, 400, 401} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			c, _ := start(t, &client.Options{Key: key + "\n"}, func(_ int, w http.ResponseWriter, r *http.Request) bool {
				sent := r.Header.Get("Authorization")
				if w.Header().Set("Location", other.URL+r.URL.Path); sent != "Bearer "+key {
					t.Errorf("sent %q", sent)
				} else if status == 200 {
					llmtest.Complete(w, `{"word": "`+sent+`"}`, "stop", 6)
				} else {
					llmtest.Refuse(w, status, "Incorrect key: "+sent)
				}
				return true
			})
			word, record := ask(t, c, "")
			if told := cmp.Or(word, record.Failure); told == "" || strings.Contains(told, key[:6]) || len(elsewhere.Received()) > 0 {
				t.Errorf("told %q", told)
			}
		})
	}
}

func TestConcurrencyIsBounded(t *testing.T) {
	var running atomic.Int32
	c, _ := start(t, &client.Options{Jobs: 2}, func(int, http.ResponseWriter, *http.Request) bool {
		defer running.Add(-1)
		if running.Add(1) > 2 {
			t.Error("too many requests at once")
		}
		time.Sleep(10 * time.Millisecond)
		return false
	})
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { ask(t, c, "") })
	}
	all.Wait()
}
