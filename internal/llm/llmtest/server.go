// Package llmtest stands in for an OpenAI-compatible endpoint, with models that know the answers, guess or lie.
package llmtest

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/dossier-cti/dossier/internal/llm/client"
)

// A Request is one for a chat completion.
type Request struct {
	Model          string
	Messages       []client.Message
	MaxTokens      int `json:"max_tokens"`
	ResponseFormat struct {
		Schema struct {
			Name   string
			Schema Shape
		} `json:"json_schema"`
	} `json:"response_format"`
}

// A Shape is a JSON Schema.
type Shape struct {
	Type       string
	Enum       []string
	Required   []string
	Properties map[string]Shape
	Items      *Shape
	MaxItems   int
}

// Name returns the name of the request's schema, which says what is asked.
func (r Request) Name() string { return r.ResponseFormat.Schema.Name }

// Text returns the last message.
func (r Request) Text() string { return r.Messages[len(r.Messages)-1].Content }

// A Model answers a request: with a string as it is, and with any other value in JSON.
type Model func(Request) any

// A Server serves a model at /v1. It is safe for concurrent use.
type Server struct {
	Model Model
	// Context, if set, is the number of tokens from which a request is refused.
	Context int
	// Fault, if set, is called first with each request's number, from 1. It says whether it has answered.
	Fault func(n int, w http.ResponseWriter, r *http.Request) bool

	mu     sync.Mutex
	bodies []string
}

// Received returns the bodies of all requests so far.
func (s *Server) Received() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bodies
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	s.bodies = append(s.bodies, string(body))
	n := len(s.bodies)
	s.mu.Unlock()
	var request Request
	switch {
	case s.Fault != nil && s.Fault(n, w, r):
	case r.URL.Path == "/v1/embeddings":
		embed(w, body)
	case r.URL.Path != "/v1/chat/completions":
		Refuse(w, http.StatusNotFound, "Unknown request URL")
	case json.Unmarshal(body, &request) != nil || len(request.Messages) == 0:
		Refuse(w, http.StatusBadRequest, "The body is not a chat completion request")
	default:
		s.chat(w, request)
	}
}

func (s *Server) chat(w http.ResponseWriter, r Request) {
	tokens := 0
	for _, m := range r.Messages {
		tokens += len(m.Content) / 4
	}
	if s.Context > 0 && tokens+r.MaxTokens > s.Context {
		Refuse(w, http.StatusBadRequest, fmt.Sprintf("This model's maximum context length is %d tokens. However, you requested %d tokens.", s.Context, tokens+r.MaxTokens))
		return
	}
	answer := s.Model(r)
	text, isText := answer.(string)
	if !isText {
		data, _ := json.Marshal(answer)
		text = string(data)
	}
	// A multiple of six is never taken for the size of a context that cut the prompt.
	Complete(w, text, "stop", tokens/6*6)
}

type object = map[string]any

// Complete writes a chat completion.
func Complete(w http.ResponseWriter, content, finishReason string, promptTokens int) {
	reply(w, http.StatusOK, object{
		"id": "chatcmpl-1", "object": "chat.completion",
		"choices": []object{{"index": 0, "message": object{"role": "assistant", "content": content}, "finish_reason": finishReason}},
		"usage":   object{"prompt_tokens": promptTokens, "completion_tokens": len(content) / 4},
	})
}

// Refuse writes an error.
func Refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, object{"error": object{"message": message, "type": "invalid_request_error", "param": nil, "code": nil}})
}

func reply(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// embed gives texts with the same words the same vectors.
func embed(w http.ResponseWriter, body []byte) {
	var request struct{ Input []string }
	_ = json.Unmarshal(body, &request)
	var data []object
	for i, text := range request.Input {
		vector := make([]int, 256)
		vector[0] = 1
		for word := range strings.FieldsSeq(strings.ToLower(text)) {
			vector[crc32.ChecksumIEEE([]byte(strings.Trim(word, ".,:")))%256] += 4
		}
		data = append(data, object{"object": "embedding", "index": i, "embedding": vector})
	}
	reply(w, http.StatusOK, object{"object": "list", "data": data, "usage": object{"prompt_tokens": len(body) / 4}})
}
