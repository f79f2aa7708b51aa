package webtest

import (
	"context"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Tab is one user's window of 1280 by 720, with cookies of its own. Its methods fail the test if they cannot do their work.
// Each acts or reads only once the page is at rest, so a test need not wait by itself for anything but the page's timers.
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
	run(tab, chromedp.EmulateViewport(1280, 720))
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe, RunImmediately: new(true)})
	// Tests run side by side, and each window must keep the focus. Nothing may fade while its colours are judged.
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}})
	return tab
}

// Expect allows the console errors that hold a text, such as "status of 404".
func (tab *Tab) Expect(text string) { tab.watch.expect(text) }

// Do runs actions of chromedp.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.rest()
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

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, command, params); err != nil {
		tab.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, or of its promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	tab.rest()
	return run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Open loads a path.
func (tab *Tab) Open(path string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(tab.origin + path))
}

// Reload loads the page again, even if it asks to stay.
func (tab *Tab) Reload() {
	tab.t.Helper()
	ctx, cancel := context.WithCancel(tab.ctx)
	defer cancel()
	err := chromedp.Listen(ctx, func(event any) {
		if _, ok := event.(*page.EventJavascriptDialogOpening); ok {
			// If this fails, so does the reload.
			go func() {
				_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}()
		}
	})
	if err != nil {
		tab.t.Fatal(err)
	}
	tab.Do(chromedp.Reload())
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

// Click clicks an element with the mouse, once it shows, stands still and has nothing over it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	point := poll[[2]float64](tab, "probe.aim("+literal(selector)+")")
	run(tab, chromedp.MouseClickXY(point[0], point[1]))
}

// Press types keys wherever the focus is. Package kb of chromedp names those that are no letters.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	tab.rest()
	tab.Hurry(keys, modifiers...)
}

// Hurry is [Tab.Press] without the wait for the page.
func (tab *Tab) Hurry(keys string, modifiers ...chromedp.Modifier) {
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
		call(tab, input.DispatchKeyEvent, down)
		call(tab, input.DispatchKeyEvent, up)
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
