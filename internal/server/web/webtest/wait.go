package webtest

import (
	"context"
	_ "embed"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed probe.js
var probe string

// poll returns the first value of a JavaScript expression that is not null. It outlasts a change of page.
func poll[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	for {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[*T](expression, chromedp.EvalAwaitPromise))
		if err == nil && value != nil {
			return *value
		}
		if ctx.Err() != nil {
			tab.t.Fatalf("waited in vain for %s. The page says:\n%.3000s", expression, run(tab, chromedp.Evaluate[string]("document.body.innerText")))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Until waits for a JavaScript expression to be true in a page that is at rest, which may be a later one.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	poll[bool](tab, `probe.atRest() && Boolean(`+expression+`) || null`)
}

// rest waits until the page has loaded, placed its focus and drawn the answers to its requests, and is not about to be left.
func (tab *Tab) rest() {
	tab.t.Helper()
	tab.Until("true")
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

// Told waits for the page to have shown a status message with a text. Such a message may be gone before a test could see it.
func (tab *Tab) Told(text string) {
	tab.t.Helper()
	tab.Until("probe.said.some(message => message.includes(" + literal(text) + "))")
}
