package route

import (
	"context"
	"errors"
	"time"
)

// Turns bounds how many requests do some costly work at once.
type Turns struct {
	taken    chan struct{}
	patience time.Duration
}

// NewTurns returns a number of turns, for which a request waits at most a while.
func NewTurns(n int, patience time.Duration) Turns { return Turns{make(chan struct{}, n), patience} }

// ErrBusy says that no turn came free.
var ErrBusy = errors.New("the server is busy with other requests; try again in a moment")

// Take waits for a turn. Call done when the work has ended.
func (t Turns) Take(ctx context.Context) (done func(), _ error) {
	select {
	case t.taken <- struct{}{}:
		return func() { <-t.taken }, nil
	case <-time.After(t.patience):
		return nil, ErrBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
