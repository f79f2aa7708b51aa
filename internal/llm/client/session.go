package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// A Session is the requests on one subject, and the record of them. It serves one goroutine.
type Session struct {
	client     *Client
	subject    string
	marking    intel.TLP
	context    int
	record     intel.Consultation
	distrusted bool
}

// Consult runs some work on a subject, which files its answers in the cache, and whose text has a marking.
// If a request overflows the model's context, the work starts again with half the room.
func (c *Client) Consult(subject string, marking intel.TLP, work func(*Session) error) *intel.Consultation {
	for size := c.narrow(c.options.Context); ; size = c.narrow(size / 2) {
		s := &Session{client: c, subject: subject, marking: marking, context: size, record: intel.Consultation{Model: c.options.Model}}
		err := work(s)
		if errors.Is(err, errOverflow) && size > LeastContext {
			continue
		} else if err != nil {
			s.record.Failure = err.Error()
		}
		c.count(func(u *Usage) {
			if err != nil && !errors.Is(err, context.Canceled) {
				u.Failures, u.Failure = u.Failures+1, cmp.Or(u.Failure, s.record.Failure)
			} else if s.distrusted {
				u.Distrusted++
			}
		})
		return &s.record
	}
}

// Public returns a session for text that anyone may see, whose answers all subjects share.
func (s *Session) Public() *Session {
	return &Session{client: s.client, subject: "public", marking: intel.TLPClear, context: s.context}
}

// Room returns how many tokens a prompt may have, and how many are left for its answer.
func (s *Session) Room() (prompt, answer int) {
	const longestAnswer = 4096
	answer = min(s.context/4, longestAnswer)
	return s.context - answer, answer
}

// Tokens estimates the length of a text, on the high side: about three letters make a token, and each digit or sign is one.
func Tokens(text string) int {
	thirds := 0
	for _, r := range text {
		switch {
		case r == ' ' || 'a' <= r && r <= 'z':
			thirds++
		case 'A' <= r && r <= 'Z' || 0x80 <= r && r < 0x800:
			thirds += 2
		case r < 0x80:
			thirds += 3
		default:
			thirds += 4
		}
	}
	return thirds/3 + 1
}

// SetAside records a claim that a check refused.
func (s *Session) SetAside(kind, claim, reason string) {
	const most = 200
	refused := intel.RefusedClaim{Kind: clip(kind, 40), Claim: clip(claim, 200), SetAside: reason}
	if len(s.record.Claims) < most && !slices.Contains(s.record.Claims, refused) {
		s.record.Claims = append(s.record.Claims, refused)
	}
}

// Distrust records that the model failed a test of its answers.
func (s *Session) Distrust() { s.distrusted = true }

// A receipt is an answer with what it cost.
type receipt[T any] struct {
	Answer T
	// Overflow and CutOff say that there is no answer, as the request must be made smaller.
	Overflow, CutOff                     bool
	Requests, PromptTokens, AnswerTokens int
}

func (r *receipt[T]) err() error {
	switch {
	case r.Overflow:
		return errOverflow
	case r.CutOff:
		return ErrCutOff
	}
	return nil
}

// tokens is a response's own count.
type tokens struct {
	Prompt int `json:"prompt_tokens"`
	Answer int `json:"completion_tokens"`
}

// obtain is the only way to the endpoint. It gives the cached answer to a request, or else one that fetch makes.
// Of the failures it keeps those that were paid for and that a smaller request mends, so that a repeated run is free.
func obtain[T any](s *Session, request any, divisible bool, fetch func(spend func(tokens)) (T, error)) (T, error) {
	var r receipt[T]
	c := s.client
	if err := c.Permit(s.marking); err != nil {
		return r.Answer, err
	}
	defer func() {
		s.record.Requests += r.Requests
		s.record.PromptTokens += r.PromptTokens
		s.record.AnswerTokens += r.AnswerTokens
	}()
	key := fmt.Appendf(nil, "%q %q", c.endpoint.URL(""), request)
	if data, ok := c.cache.Get(s.subject, key); ok && json.Unmarshal(data, &r) == nil {
		c.count(func(u *Usage) { u.Cached += r.Requests })
		return r.Answer, r.err()
	}
	var err error
	r.Answer, err = fetch(func(t tokens) {
		r.Requests, r.PromptTokens, r.AnswerTokens = r.Requests+1, r.PromptTokens+t.Prompt, r.AnswerTokens+t.Answer
		c.count(func(u *Usage) {
			u.Requests, u.PromptTokens, u.AnswerTokens = u.Requests+1, u.PromptTokens+t.Prompt, u.AnswerTokens+t.Answer
		})
	})
	r.Overflow, r.CutOff = errors.Is(err, errOverflow) && r.Requests > 0 && s.context > LeastContext, errors.Is(err, ErrCutOff) && divisible
	if data, unfit := json.Marshal(r); (err == nil || r.err() != nil) && unfit == nil {
		c.cache.Put(s.subject, key, data)
	}
	return r.Answer, err
}
