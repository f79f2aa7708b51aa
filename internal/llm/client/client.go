// Package client talks to an OpenAI-compatible endpoint. Every request goes through
// a [Session], which knows the marking of what it sends.
package client

import (
	"cmp"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/cache"
	"github.com/dossier-cti/dossier/internal/llm/policy"
)

// The defaults, and the smallest context in which the prompts fit.
const (
	DefaultContext = 16_000
	LeastContext   = 2_000
	DefaultJobs    = 2
	DefaultTimeout = 2 * time.Minute
)

// Options names an endpoint and says how it is used.
type Options struct {
	// URL is the address of an OpenAI-compatible API, such as "http://127.0.0.1:11434/v1", and Model a name that it knows.
	URL, Model string
	// Key, if set, is sent as a bearer token. No error, result or cached answer holds it.
	Key string
	// Embeddings names a model of the endpoint whose vectors retrieve candidate techniques, beside those of Dossier's encoder.
	Embeddings string
	// Clearance is the strictest marking that the endpoint may be sent; what has none counts as AMBER.
	// It defaults to RED for a loopback address, and to GREEN for any other.
	Clearance intel.TLP
	// Context is how many tokens the model takes at once. It defaults to 16,000, and is halved whenever the endpoint refuses that many.
	Context int
	// Jobs is how many requests are made at once. It defaults to 2.
	Jobs int
	// Timeout is how long one answer may take. It defaults to two minutes.
	Timeout time.Duration
	// Cache is a folder in which to keep the answers. If it is empty, none is kept.
	Cache string
}

// Usage counts what a client has done.
type Usage struct {
	// Requests counts those that the endpoint answered, and Cached those that were spared.
	Requests, Cached           int
	PromptTokens, AnswerTokens int
	// Failures counts the reports, questions and CVEs that the model could not help with. Failure is the first one's reason.
	Failures int
	Failure  string
	// Distrusted counts those on which it failed a test of its answers.
	Distrusted int
}

// A Client is safe for concurrent use.
type Client struct {
	options  Options
	endpoint policy.Endpoint
	http     *retryablehttp.Client
	cache    *cache.Cache
	slots    chan struct{}
	breaker  breaker
	// reasoning is set once the endpoint has refused the parameters that OpenAI's reasoning models lack.
	reasoning atomic.Bool

	mu      sync.Mutex
	context int
	usage   Usage
}

// New checks the options. It sends nothing.
func New(o Options) (*Client, error) {
	o.Context, o.Jobs, o.Timeout = cmp.Or(o.Context, DefaultContext), cmp.Or(o.Jobs, DefaultJobs), cmp.Or(o.Timeout, DefaultTimeout)
	o.Key = strings.TrimSpace(o.Key)
	endpoint, err := policy.New(o.URL, o.Model, o.Clearance)
	switch {
	case err != nil:
		return nil, err
	case o.Model == "":
		return nil, errors.New("the language model needs a name, as its endpoint knows it")
	case o.Context < LeastContext:
		return nil, errors.New("the language model's context must be at least 2000 tokens")
	case o.Jobs < 1 || o.Timeout < 0:
		return nil, errors.New("the language model's jobs and time-out must be above zero")
	}
	c := &Client{options: o, endpoint: endpoint, cache: &cache.Cache{Folder: o.Cache}, slots: make(chan struct{}, o.Jobs), context: o.Context}
	c.http = &retryablehttp.Client{
		HTTPClient: endpoint.HTTP(o.Timeout), RetryMax: 3, RetryWaitMin: 500 * time.Millisecond, RetryWaitMax: longestWait,
		CheckRetry: c.shouldRetry, Backoff: retryablehttp.DefaultBackoff, ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	return c, nil
}

// Model returns the model's name.
func (c *Client) Model() string { return c.options.Model }

// Embeds reports whether there is a model for [Session.Embed].
func (c *Client) Embeds() bool { return c.options.Embeddings != "" }

// Permit returns an error unless text with a marking may be sent.
func (c *Client) Permit(marking intel.TLP) error { return c.endpoint.Permit(marking) }

// Usage returns the counts so far.
func (c *Client) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

func (c *Client) count(add func(*Usage)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	add(&c.usage)
}

// narrow returns the context to use from now on, which is at most some tokens.
func (c *Client) narrow(most int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.context = max(min(c.context, most), LeastContext)
	return c.context
}
