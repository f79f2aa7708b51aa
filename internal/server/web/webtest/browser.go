// Package webtest drives the workbench in a real Chromium.
package webtest

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long anything is waited for. Only a failing test takes it.
const patience = 60 * time.Second

// A Browser is one running Chromium. Starting it is slow, so let a test's tabs share one.
type Browser struct{ ctx context.Context }

// Launch starts a browser for the length of a test. Without Chromium the test is skipped, or fails if CI is set.
func Launch(t testing.TB) *Browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	} else if err != nil {
		t.Fatal(err)
	}
	// The sandbox cannot start as root, as in a container. The browser only ever opens the test's own server.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.DisableGPU,
		chromedp.StartTimeout(patience), chromedp.Flag("font-render-hinting", "none"), chromedp.Flag("disable-lcd-text", true))
	allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(func() { stop(); release() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &Browser{ctx}
}

// literal writes a string as JavaScript.
func literal(text string) string {
	quoted, _ := json.Marshal(text) // A string always can be.
	return string(quoted)
}
