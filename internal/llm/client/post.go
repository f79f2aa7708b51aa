package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// longestWait is the longest Retry-After that is worth waiting for.
	longestWait = 2 * time.Minute
	// largestBody leaves room for a batch of the widest embeddings.
	largestBody = 32 << 20
)

var (
	errOverflow  = errors.New("the request does not fit the model's context")
	errParameter = errors.New("the endpoint does not take a parameter")
	errTooLarge  = errors.New("the endpoint's answer is larger than the limit of 32 MB")
)

// A statusError is a refusal by the endpoint.
type statusError struct {
	code    int
	message string
}

func (e statusError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the endpoint answered %d %s: %s", e.code, http.StatusText(e.code), e.message), ": ")
}

// Is goes by the words, as OpenAI, llama.cpp and vLLM each have a status and a layout of their own.
func (e statusError) Is(target error) bool {
	message := prose.NewPhrase(e.message)
	switch target {
	case errOverflow:
		return e.code == http.StatusRequestEntityTooLarge || message.Has("context length|context size|context window|prompt is too long|maximum model length")
	case errParameter:
		return e.code == http.StatusBadRequest && message.Has("unsupported|not support*") && message.Has("max tokens|temperature")
	}
	return false
}

// post returns the body of a successful response.
func (c *Client) post(ctx context.Context, path string, payload any) (body []byte, err error) {
	data, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.URL(path), data)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.options.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.options.Key)
	}
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := c.breaker.blocked(); err != nil {
		return nil, err
	}
	// Reading in the handler makes a body that stalls or breaks off a reason to try again.
	var trouble error
	request.SetResponseHandler(func(response *http.Response) error {
		body, trouble = c.read(response)
		return trouble
	})
	started := time.Now()
	response, err := c.http.Do(request)
	if response != nil {
		response.Body.Close()
	}
	if err = cmp.Or(ctx.Err(), err, trouble); err == nil {
		c.breaker.succeeded()
		return body, nil
	}
	err = c.explain(err)
	// A request that is refused for what it holds says nothing of the next.
	var status statusError
	if ctx.Err() == nil && !errors.Is(err, errOverflow) && (!errors.As(err, &status) || status.code != http.StatusBadRequest) {
		c.breaker.failed(err, time.Since(started))
	}
	return nil, err
}

func (c *Client) read(response *http.Response) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, largestBody+1))
	switch code := response.StatusCode; {
	case err != nil:
		return nil, err
	case len(body) > largestBody:
		return nil, errTooLarge
	case code == http.StatusOK:
		return body, nil
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		// Its own words may hold a part of the key.
		return nil, statusError{code, "check the key in DOSSIER_LLM_KEY"}
	case code >= 300 && code < 400:
		return nil, statusError{code, "redirects are not followed; give the final address"}
	}
	return nil, c.refusal(response.StatusCode, body)
}

// refusal gives an endpoint's own words for an error.
func (c *Client) refusal(status int, body []byte) error {
	var nested struct{ Error struct{ Message string } }
	var flat struct{ Error, Message, Detail string }
	// Each takes the fields that have its layout.
	_, _ = json.Unmarshal(body, &nested), json.Unmarshal(body, &flat)
	return statusError{status, clip(c.withoutKey(cmp.Or(nested.Error.Message, flat.Error, flat.Message, flat.Detail, string(body))), 200)}
}

// shouldRetry is called for each attempt before its body is read, and again with what came of reading it.
func (c *Client) shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	var status statusError
	switch {
	case err == nil || ctx.Err() != nil || errors.Is(err, errOverflow) || errors.Is(err, errTooLarge):
		return false, ctx.Err()
	case errors.As(err, &status):
		passing := status.code == http.StatusTooManyRequests || status.code == http.StatusRequestTimeout || status.code >= 500
		return passing && retryablehttp.DefaultBackoff(0, 0, 0, response) <= longestWait, nil
	case timedOut(err):
		// Each wait counts, so a second one in a row ends the retries.
		c.breaker.failed(c.explain(err), c.options.Timeout)
		return c.breaker.blocked() == nil, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, nil, err)
}

func timedOut(err error) bool {
	var network net.Error
	var connecting *net.OpError
	return errors.As(err, &network) && network.Timeout() && (!errors.As(err, &connecting) || connecting.Op != "dial")
}

func (c *Client) explain(err error) error {
	var failed *url.Error
	switch {
	case timedOut(err):
		return fmt.Errorf("the endpoint gave no answer in %s; a slow model needs a longer --llm-timeout", c.options.Timeout)
	case errors.As(err, &failed):
		return fmt.Errorf("the endpoint cannot be reached: %s", clip(c.withoutKey(failed.Err.Error()), 200))
	}
	return err
}

// withoutKey guards against an endpoint that repeats its requests. A placeholder such as "x" or "ollama" is no secret, and may be a word.
func (c *Client) withoutKey(text string) string {
	const shortestSecret = 7
	if len(c.options.Key) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, c.options.Key, "[key]")
}

// clip makes an endpoint's words fit to stand in one line of ours.
func clip(text string, most int) string {
	if text = strings.Join(strings.Fields(text), " "); len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return inert.Line(text)
}
