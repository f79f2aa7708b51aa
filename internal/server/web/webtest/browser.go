// Package webtest drives the workbench in a real Chromium.
package webtest

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long anything is waited for. Only a failing test takes it.
const patience = 60 * time.Second

// A Browser is one Chromium, which starts with its first tab. That is slow, so let all tests share one, and close it after them.
type Browser struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// started returns the browser's context. Without Chromium the test is skipped, or fails if CI is set.
func (b *Browser) started(t testing.TB) context.Context {
	t.Helper()
	b.once.Do(b.start)
	if errors.Is(b.err, exec.ErrNotFound) && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	} else if b.err != nil {
		t.Fatal(b.err)
	}
	return b.ctx
}

func (b *Browser) start() {
	var path string
	if path, b.err = exec.LookPath("chromium"); b.err != nil {
		return
	}
	// The sandbox cannot start as root, as in a container. The browser only ever opens the tests' own servers.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.DisableGPU,
		chromedp.StartTimeout(patience), chromedp.Flag("font-render-hinting", "none"), chromedp.Flag("disable-lcd-text", true))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	b.ctx, b.stop, b.err = ctx, func() { stop(); release() }, chromedp.Do(ctx)
}

// Close ends the browser, if it has started.
func (b *Browser) Close() {
	if b.stop != nil {
		b.stop()
	}
}

// literal writes a string as JavaScript.
func literal(text string) string {
	quoted, _ := json.Marshal(text) // A string always can be.
	return string(quoted)
}
