package route

import (
	"context"
	"errors"
	"time"
)

// Turns bounds how many requests do some costly work at once. Its capacity is their number.
type Turns chan struct{}

// ErrBusy says that no turn came free.
var ErrBusy = errors.New("the server is busy with other analyses; try again in a moment")

// Take waits for a turn, for half a minute at most. Call done when the work has ended.
func (t Turns) Take(ctx context.Context) (done func(), _ error) {
	select {
	case t <- struct{}{}:
		return func() { <-t }, nil
	case <-time.After(30 * time.Second):
		return nil, ErrBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
