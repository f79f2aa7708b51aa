package webtest

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// A watch gathers what a page should never do.
type watch struct {
	origin string

	mu             sync.Mutex
	seen, expected []string
}

func (w *watch) see(event any) {
	var fault string
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		if fault = e.ExceptionDetails.Text; e.ExceptionDetails.Exception != nil {
			fault += " " + e.ExceptionDetails.Exception.Description
		}
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			fault = fmt.Sprintf("console.error: %s %s", e.Args[0].Value, e.Args[0].Description)
		}
	case *log.EventEntryAdded:
		// Breaches of the content security policy, and failed requests, come this way.
		if e.Entry.Level == "error" {
			fault = e.Entry.Text + " " + e.Entry.URL
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; !strings.HasPrefix(url, w.origin+"/") && !strings.HasPrefix(url, "data:") {
			fault = "a request to " + url
		}
	}
	if fault != "" {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.seen = append(w.seen, fault)
	}
}

func (w *watch) expect(text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.expected = append(w.expected, text)
}

func (w *watch) faults() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.seen), func(fault string) bool {
		return slices.ContainsFunc(w.expected, func(text string) bool { return strings.Contains(fault, text) })
	})
}
