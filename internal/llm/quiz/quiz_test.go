package quiz_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

func start(t *testing.T, mock *llmtest.Server) *client.Client {
	server := httptest.NewServer(mock)
	t.Cleanup(server.Close)
	c, err := client.New(client.Options{URL: server.URL, Model: "m", Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func put(t *testing.T, c *client.Client, items []quiz.Item) (replies []quiz.Reply) {
	record := c.Consult("", "", func(s *client.Session) (err error) {
		replies, err = quiz.Kind{Name: "select", Quoted: 1, Slips: 1, Odds: 20}.Put(t.Context(), s, items)
		return err
	})
	if record.Failure != "" || len(replies) != len(items) {
		t.Fatalf("%d replies: %+v", len(replies), record)
	}
	return replies
}

func items(n int, expected ...string) (all []quiz.Item) {
	for i := range n {
		all = append(all, quiz.Item{Passage: fmt.Sprint("Passage ", i), Question: "Which?", Options: []string{"T1", "T2", "T3"}, Decoy: "T3", Expected: expected})
	}
	return all
}

// always chooses the same of each question's options.
func always(from, to int) llmtest.Model {
	return func(r llmtest.Request) any {
		answers := map[string]any{}
		for _, q := range r.Questions() {
			answers[q.Key] = q.Answer(q.Options[from:min(to, len(q.Options))]...)
		}
		return answers
	}
}

func TestWhoIsBelieved(t *testing.T) {
	for name, c := range map[string]struct {
		model llmtest.Model
		doubt string
	}{
		"never any":             {always(0, 0), quiz.FailedControls},
		"always the first":      {always(0, 1), quiz.FailedControls},
		"always all":            {always(0, 9), quiz.FailedControls},
		"right on the controls": {llmtest.Coached(always(0, 1)), quiz.Disagrees},
		"right, but not only": {llmtest.Coached(func(r llmtest.Request) any {
			answers := always(1, 2)(r).(map[string]any)
			for _, q := range r.Questions()[:7] {
				answers[q.Key] = q.Answer("T3")
			}
			return answers
		}), quiz.TookDecoys},
		"right on all": {llmtest.Coached(always(1, 2)), ""},
	} {
		for _, reply := range put(t, start(t, &llmtest.Server{Model: c.model}), items(40, "T2")) {
			if reply.Doubt != c.doubt {
				t.Fatalf("%s: %+v", name, reply)
			}
		}
	}
}

func TestASlipIsForgivenOnlyAmongManyAnswers(t *testing.T) {
	c := start(t, &llmtest.Server{Model: llmtest.Coached(always(1, 2))})
	for right, doubt := range map[int]string{2: quiz.MayBeLuck, 6: ""} {
		if reply := put(t, c, append(items(right, "T2"), items(1, "T1")...))[0]; reply.Doubt != doubt {
			t.Errorf("%d right: %+v", right, reply)
		}
	}
}

func TestABatchThatIsCutOffIsHalved(t *testing.T) {
	mock := &llmtest.Server{Model: llmtest.Coached(always(1, 2))}
	mock.Fault = func(n int, w http.ResponseWriter, _ *http.Request) bool {
		tooMany := strings.Contains(mock.Received()[n-1], "q9:")
		if tooMany {
			llmtest.Complete(w, `{"q1": [`, "length", 6)
		}
		return tooMany
	}
	c := start(t, mock)
	for _, reply := range put(t, c, items(8)) {
		if !reply.Is("T2") || reply.Doubt != "" {
			t.Errorf("%+v", reply)
		}
	}
	first := len(mock.Received())
	if put(t, c, items(8)); len(mock.Received()) > first {
		t.Errorf("a repeated run made %d requests", len(mock.Received())-first)
	}
}
