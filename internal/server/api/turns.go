package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
)

// turns bounds how many requests hold a whole report in memory.
type turns chan struct{}

// take waits for a free place, and keeps it while some work runs. It fails only if the caller has gone.
func (t turns) take(ctx context.Context, work func()) error {
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
		work()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// inTurn makes an operation that receives a report wait until few others do.
func (a *api) inTurn(o *huma.Operation) {
	o.Middlewares = append(o.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		if a.receiving.take(ctx.Context(), func() { next(ctx) }) != nil {
			ctx.SetStatus(statusGone)
		}
	})
}
