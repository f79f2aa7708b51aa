package webtest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// Look checks the page as it stands, in both themes: it must fit the window's width, and pass axe-core's accessibility
// rules if DOSSIER_AXE names that script. If DOSSIER_SHOTS names a folder, it saves NAME-light.png and NAME-dark.png there.
func (tab *Tab) Look(name string) {
	tab.t.Helper()
	if Eval[bool](tab, "document.documentElement.scrollWidth > innerWidth") {
		tab.t.Errorf("%s is wider than the window", name)
	}
	// The second theme changes only colours.
	for _, theme := range []struct{ name, rules string }{{"dark", `{runOnly: ["color-contrast"]}`}, {"light", "{}"}} {
		Eval[string](tab, "document.documentElement.dataset.theme = "+literal(theme.name))
		if folder := os.Getenv("DOSSIER_SHOTS"); folder != "" {
			tab.Screenshot(filepath.Join(folder, name+"-"+theme.name+".png"))
		}
		for _, violation := range tab.audit(theme.rules) {
			tab.t.Errorf("%s, %s: %s", name, theme.name, violation)
		}
	}
}

// Screenshot saves what the window shows as a PNG file.
func (tab *Tab) Screenshot(path string) {
	tab.t.Helper()
	tab.rest()
	if err := os.WriteFile(path, run(tab, chromedp.CaptureScreenshot()), 0o644); err != nil {
		tab.t.Fatal(err)
	}
}

func (tab *Tab) audit(options string) []string {
	tab.t.Helper()
	path := os.Getenv("DOSSIER_AXE")
	if path == "" {
		return nil
	}
	if !Eval[bool](tab, `"axe" in window`) {
		script, err := os.ReadFile(path)
		if err != nil {
			tab.t.Fatal(err)
		}
		Eval[chromedp.Void](tab, string(script))
	}
	return Eval[[]string](tab, `axe.run({preload: false, resultTypes: ["violations"], ...`+options+`}).then(result =>
		result.violations.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.html.slice(0, 160) + " " + n.failureSummary).join("; ")))`)
}
