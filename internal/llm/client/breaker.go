package client

import (
	"sync"
	"time"
)

// A breaker stops the requests to an endpoint that keeps failing, so that each later report does not wait for it again.
type breaker struct {
	mu       sync.Mutex
	failures int
	until    time.Time
	cause    error
}

// blocked returns the last failure, while requests are stopped.
func (b *breaker) blocked() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Now().Before(b.until) {
		return b.cause
	}
	return nil
}

// failed records a failure that took some time. The pause keeps such losses to a tenth of a long run.
func (b *breaker) failed(cause error, lost time.Duration) {
	const tolerated = 1
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures++; b.failures > tolerated {
		b.until, b.cause = time.Now().Add(max(time.Minute, 10*lost)), cause
	}
}

func (b *breaker) succeeded() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures = 0
}
