package client

import (
	"context"
	"encoding/json"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/llm/prompt"
	"github.com/dossier-cti/dossier/internal/llm/schema"
)

// A Message is one turn of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// User returns a turn of ours.
func User(content string) Message { return Message{"user", content} }

// Assistant returns a turn of the model's.
func Assistant(content string) Message { return Message{"assistant", content} }

// A Question has an answer of type T.
type Question[T any] struct {
	// Name labels the schema.
	Name     string
	Messages []Message
	Schema   schema.Schema
	// Faults, if set, lists what is wrong with an answer. The model may mend that once; its second answer is returned as it is.
	Faults func(T) []string
	// Divisible says that the caller asks in parts if the answer is cut off, so the cache may remember that it was.
	Divisible bool
}

// ErrCutOff says that an answer did not fit in its allowance, twice.
var ErrCutOff = errors.New("the model's answer was cut off")

var (
	errNotJSON = errors.New("the model's answer is not the JSON that was asked for")
	errNotAPI  = errors.New("the endpoint's answer is not that of an OpenAI-compatible API; its address should end in /v1")
)

// Ask returns the model's answer. One that is cut off, malformed or faulty is asked for once more.
func Ask[T any](ctx context.Context, s *Session, q Question[T]) (T, error) {
	messages := append([]Message{{"system", prompt.Render("system", nil)}}, q.Messages...)
	return obtain(s, []any{s.client.options.Model, messages, q.Schema}, q.Divisible, func(spend func(tokens)) (T, error) {
		text, err := s.complete(ctx, q.Name, messages, q.Schema, spend)
		answer, err := decode[T](text, err)
		again := slices.Clone(messages)
		switch {
		case errors.Is(err, ErrCutOff), errors.Is(err, errNotJSON):
			again[len(again)-1].Content += "\n\n" + prompt.Render("again", nil)
		case err == nil && q.Faults != nil && len(q.Faults(answer)) > 0:
			again = append(again, Assistant(prompt.Inert(text)), User(prompt.Render("repair", q.Faults(answer))))
		default:
			return answer, err
		}
		return decode[T](s.complete(ctx, q.Name, again, q.Schema, spend))
	})
}

// decode passes over the reasoning and the fences that some models put around their JSON.
func decode[T any](text string, err error) (answer T, _ error) {
	if err != nil {
		return answer, err
	}
	if _, after, ok := strings.Cut(text, "</think>"); ok {
		text = after
	}
	if start := strings.IndexByte(text, '{'); start < 0 || json.NewDecoder(strings.NewReader(text[start:])).Decode(&answer) != nil {
		return *new(T), errNotJSON
	}
	return answer, nil
}

func (s *Session) complete(ctx context.Context, name string, messages []Message, shape schema.Schema, spend func(tokens)) (string, error) {
	c := s.client
	_, room := s.Room()
	request := map[string]any{
		"model": c.options.Model, "messages": messages,
		"response_format": map[string]any{"type": "json_schema", "json_schema": map[string]any{"name": name, "strict": true, "schema": json.RawMessage(shape)}},
	}
	reasoning := c.reasoning.Load()
	if reasoning {
		// The thinking counts too.
		request["max_completion_tokens"] = s.context
	} else {
		request["max_tokens"], request["temperature"] = room, 0
	}
	body, err := c.post(ctx, "chat/completions", request)
	if errors.Is(err, errParameter) && !reasoning {
		c.reasoning.Store(true)
		return s.complete(ctx, name, messages, shape, spend)
	} else if err != nil {
		return "", err
	}
	var response struct {
		Choices []struct {
			Message Message
			Finish  string `json:"finish_reason"`
		}
		Usage tokens
	}
	if json.Unmarshal(body, &response) != nil || len(response.Choices) == 0 {
		return "", errNotAPI
	}
	spend(response.Usage)
	switch {
	case truncated(messages, response.Usage.Prompt):
		return "", errOverflow
	case response.Choices[0].Finish == "length":
		return "", ErrCutOff
	}
	return c.withoutKey(response.Choices[0].Message.Content), nil
}

// truncated detects that Ollama has silently cut a prompt: it then counts just the context's size, a power of two.
func truncated(messages []Message, counted int) bool {
	sent := 0
	for _, m := range messages {
		sent += Tokens(m.Content)
	}
	round := bits.OnesCount(uint(counted)) == 1 || bits.OnesCount(uint(counted+1)) == 1
	return round && counted >= LeastContext && sent > counted
}
