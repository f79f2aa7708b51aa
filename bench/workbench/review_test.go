// Package workbench times the review page in a browser, for bench/run.
package workbench

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

const indicators = 2000

// recorder notes, for each key press, the milliseconds until the frame after it has been drawn.
const recorder = `window.delays = [], addEventListener("keydown", event =>
	requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - event.timeStamp)))), true`

func report() string {
	var b strings.Builder
	b.WriteString("# SLATEFINCH\n\nAPT28 deployed a backdoor that we call SLATEFINCH.\n\n## Indicators of compromise\n\n| Value | Use |\n|---|---|\n")
	for i := range indicators / 2 {
		fmt.Fprintf(&b, "| relay%d[.]example | SLATEFINCH command and control |\n| %x | SLATEFINCH sample |\n", i, sha256.Sum256(fmt.Append(nil, i)))
	}
	return b.String()
}

// BenchmarkReview works through a report with 2,000 indicators in Chromium.
func BenchmarkReview(b *testing.B) {
	s := servertest.Start(b)
	entry := s.Add("report.md", report(), "")
	browser := new(webtest.Browser)
	b.Cleanup(browser.Close)
	tab := browser.Tab(b, s.URL)
	tab.Open("/?token=" + s.Token)
	// timed returns the milliseconds from the start of an action to the frame after its end.
	timed := func(action func()) float64 {
		start := time.Now()
		action()
		webtest.Eval[bool](tab, `new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
		return float64(time.Since(start).Milliseconds())
	}
	saved := func() { tab.Wait("#saving[data-state=saved]") }

	open := timed(func() { tab.Open("/reports/" + entry.SHA256) })
	tab.Press("]]")
	if rows := len(tab.Texts("#indicators .finding")); rows != indicators {
		b.Fatalf("the list has %d rows", rows)
	}
	one := timed(func() { tab.Press("a"); saved() })

	// Four verdicts a second, so that presses meet the page while it saves and redraws.
	webtest.Eval[bool](tab, recorder)
	for b.Loop() {
		tab.Hurry("a")
		time.Sleep(250 * time.Millisecond)
	}
	saved()
	delays := slices.Sorted(slices.Values(webtest.Eval[[]float64](tab, "delays")))
	rest := timed(func() { tab.Press("A"); saved() })

	for unit, value := range map[string]float64{
		"ms-open": open, "ms-key": delays[len(delays)/2], "ms-one-saved": one, "ms-rest-saved": rest,
	} {
		b.ReportMetric(value, unit)
	}
}
