package web_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

// markup would leave any attribute, title, script or SVG text that it stood in unescaped.
const markup = `"'></title></text></svg></script><img class=planted src=x onerror=alert(1)>`

// showsAsText checks that the planted markup is in an element as text, and that nothing leads to another site.
func (r reviewer) showsAsText(t *testing.T, selector string) {
	t.Helper()
	r.Sees(selector, "<img class=planted")
	if planted := r.Texts(".planted, [onerror], [style], body script, a[href]:not([href^='/']):not([href^='#']):not([href^='?'])"); len(planted) > 0 {
		t.Errorf("%s stands among %d planted elements or foreign links", selector, len(planted))
	}
	if shown := webtest.Eval[string](r.Tab, "document.title + document.body.textContent"); strings.Contains(shown, "example.com") {
		t.Errorf("%s has a live address: %s", selector, shown)
	}
}

func TestHostileTextStaysTextOnEveryTab(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	text := "APT28 used Mimikatz to dump credentials from LSASS memory " + markup + " and left.\n\n" +
		"Then the malware ran an encoded PowerShell command " + markup + " that downloads http://bad.example.com/a?b=javascript:alert(1) again.\n"
	ingested := &intel.Original{Name: markup + ".txt", FileName: "a.txt", Data: []byte(text), Defaults: intel.Metadata{
		Title: markup + " https://title.example.com", Publisher: markup, URL: "https://source.example.com/" + markup,
	}}
	if _, err := d.Base.Upload(t.Context(), ingested); err != nil {
		t.Fatal(err)
	}
	r := d.owner("/")
	r.showsAsText(t, "#reports")
	r.Click("#reports .title")
	r.showsAsText(t, "#text")

	r.goTo("entities", "Mimikatz")
	r.Press("n")
	r.Fill("#picker input", markup+" http://typed.example.com")
	r.Press("\r")
	r.showsAsText(t, "#entities")
	r.showsAsText(t, "#inspector h2")
	r.goTo("entities", "APT28")
	r.Press("m")
	r.showsAsText(t, "#choices")
	r.Press("\x1b")
	for key, view := range map[string]string{"2": "flow", "3": "graph", "5": "history"} {
		r.Press(key)
		r.showsAsText(t, "[data-shows="+view+"]")
	}
	r.Press("4")
	r.Wait(`[data-shows=matrix] [title*="<img class=planted"]`)
	r.showsAsText(t, "h1")
	r.Press("P")
	r.showsAsText(t, "#publish")
}
