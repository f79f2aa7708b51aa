package client

import (
	"context"
	"encoding/json"
	"errors"
	"math/bits"
	"slices"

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
	reply, err := c.completionIn(body)
	if err != nil {
		return "", err
	}
	if spend(reply.usage); truncated(messages, reply.usage.Prompt) {
		return "", errOverflow
	}
	return reply.text, reply.failure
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
