package webtest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Tab is one user's window of 1280 by 720, with cookies of its own. Its methods fail the test if they cannot do their work.
type Tab struct {
	t      testing.TB
	ctx    context.Context
	origin string
	watch  *watch
}

// Tab opens a window on a server, such as "http://127.0.0.1:4000".
// The test fails on any console error, breach of the content security policy, or request to another origin.
func (b *Browser) Tab(t testing.TB, origin string) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(b.started(t), chromedp.WithNewBrowserContext())
	tab := &Tab{t, ctx, origin, &watch{origin: origin}}
	t.Cleanup(func() {
		for _, fault := range tab.watch.faults() {
			t.Errorf("in the browser: %s", fault)
		}
		cancel()
	})
	if err := chromedp.Listen(ctx, tab.watch.see); err != nil {
		t.Fatal(err)
	}
	tab.Do(chromedp.EmulateViewport(1280, 720))
	return tab
}

// Expect allows the console errors that hold a text, such as "status of 404".
func (tab *Tab) Expect(text string) { tab.watch.expect(text) }

// Do runs actions of chromedp.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, chromedp.Steps(actions...))
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, or of its promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Open loads a path.
func (tab *Tab) Open(path string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(tab.origin + path))
}

// Until waits for a JavaScript expression to be true in a loaded page, which may be a later one.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	for {
		met, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if met {
			return
		}
		if ctx.Err() != nil {
			tab.t.Fatalf("never true: %s (%v). The page says:\n%.3000s", expression, err, tab.Text("body"))
		}
		time.Sleep(15 * time.Millisecond)
	}
}

// Wait waits for an element to be there.
func (tab *Tab) Wait(selector string) {
	tab.t.Helper()
	tab.Until("document.querySelector(" + literal(selector) + ")")
}

// Sees waits for any element that a selector matches to hold a text.
func (tab *Tab) Sees(selector, text string) {
	tab.t.Helper()
	tab.Until(every(selector) + ".some(e => e.textContent.includes(" + literal(text) + "))")
}

// Texts returns the text of each element that a selector matches.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, every(selector)+`.map(e => e.textContent.replace(/\s+/g, " ").trim())`)
}

// Text joins the [Tab.Texts] of a selector.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return strings.Join(tab.Texts(selector), "\n")
}

func every(selector string) string {
	return "[...document.querySelectorAll(" + literal(selector) + ")]"
}

// Click clicks an element with the mouse, once it shows.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys wherever the focus is. Package kb of chromedp names those that are no letters.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		// A real key's text comes with its going down, so that a page can prevent it. chromedp would send it apart.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		for _, modifier := range modifiers {
			down.Modifiers |= int64(modifier)
		}
		if len(events) > 2 && len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(tab.ctx, input.DispatchKeyEvent, event); err != nil {
				tab.t.Fatal(err)
			}
		}
	}
}

// Fill sets the value of a field.
func (tab *Tab) Fill(selector, value string) {
	tab.t.Helper()
	tab.Wait(selector)
	Eval[chromedp.Void](tab, `{ const field = document.querySelector(`+literal(selector)+`); field.focus(); field.value = `+literal(value)+
		`; for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true})) }`)
}

// Upload chooses files in a file field.
func (tab *Tab) Upload(selector string, paths ...string) {
	tab.t.Helper()
	tab.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}
