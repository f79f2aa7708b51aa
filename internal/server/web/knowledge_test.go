package web_test

import (
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
	"github.com/dossier-cti/dossier/internal/server"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestFromASearchToTheSentence(t *testing.T) {
	t.Parallel()
	location := storetest.File(t)
	servertest.ImportCVE(t, location, markup+" See http://advisory.example.com.")
	d := desk{servertest.StartOn(t, location), t}
	d.addExample()
	d.Add("hostile.txt", "APT28 used Mimikatz "+markup+" from http://bad.example.com/a and exploited CVE-2099-0001 to get in.\n", "")
	r := d.owner("/search")

	t.Log("A name finds its profile first, whose neighbours and claims lead on.")
	r.Press("Mimikatz\r")
	r.showsAsText(t, ".hits")
	r.Look("search")
	r.Click(".named h2 a")
	r.showsAsText(t, ".claims")
	r.Click(`.figure a[href^="/entities/Copper%20Wren"]`)
	r.Sees("h1", "Copper Wren")
	r.Wait(`.chart [aria-label="Mar ’26: 1 report"]`)
	r.Sees(".aliases", "UNC9204")
	r.Look("entity")

	t.Log("An analyst joins a name, and undoes that.")
	r.Click("#rule")
	r.Fill("#ruling [name=b]", "Tin Heron")
	r.Fill("#ruling [name=note]", markup)
	r.Press("\r")
	r.Sees(".aliases", "Tin Heron")
	r.Click("#links summary")
	r.showsAsText(t, "#links")
	r.Click("#links [value=undone]")
	r.Until(`!document.querySelector(".aliases").textContent.includes("Tin Heron")`)
	r.Click(".claims .citation a")
	r.Until(`location.pathname.startsWith("/reports/") && /^\?at=\d+-\d+$/.test(location.search)`)

	t.Log("A wrong answer goes, until the verdict is undone.")
	r.Open("/ask?q=" + url.QueryEscape("Which countries does Copper Wren target?"))
	r.Sees(".answer h2", "Poland")
	r.Look("ask")
	answers := r.Texts(".answer h2")
	r.Click(".answer [value=wrong]")
	if r.Sees(".refuted", answers[0]); slices.Contains(r.Texts(".answer h2"), answers[0]) {
		t.Errorf("%s is still an answer", answers[0])
	}
	r.Click(".refuted button")
	r.Sees(".answer h2", answers[0])
	r.Open("/ask?q=" + url.QueryEscape("Which malware does APT28 use?") + "&since=2090")
	r.Sees("main", "Not in your reports")

	t.Log("An incident is matched.")
	r.Open("/match")
	r.Fill("#incident textarea", "grid-telemetry[.]example\nT1053.005\n"+markup)
	r.Click("#incident button")
	r.Sees("h3", "SLATEFINCH")
	r.showsAsText(t, ".entries")
	r.Look("match")

	t.Log("Only the fields of an operator that were changed count as corrected.")
	r.Open("/cves?q=wrengate")
	r.showsAsText(t, ".entries")
	r.Click(".entries a")
	r.Sees("pre", ":action")
	r.showsAsText(t, ".mentions")
	r.Click("[data-opens=editor]")
	r.Click("#editor summary")
	r.Fill("#editor [name=access]", "physical")
	r.Fill("#affected [data-key=version]", "2.0")
	r.Fill("#editor [name=note]", markup)
	r.Look("editor")
	r.Press("\r")
	r.showsAsText(t, "#history")
	r.Sees("#operator", "WrenGate 2.0")
	if corrected := r.Texts("#operator div:has(.accent) dt"); !slices.Equal(corrected, []string{"Affects", "Access"}) {
		t.Errorf("the corrected fields are %q", corrected)
	}
	r.Look("cve")
	r.Click("#take-back button")
	r.Sees("#operator", "WrenGate 1.0")
}

func TestASearchMarksEveryWord(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Add("a.txt", "# Notes\n\nThe loader's tasks were scheduled, for persistence. It beacons to evil-update[.]com hourly.", "")
	s.AsOwner().Get("/search?q=https://evil-update.com/gate.php").Want(200, "See what your reports say")
	s.AsOwner().Get("/search?q=scheduled+task+persistence").Want(200, "s <mark>tasks</mark> were <mark>scheduled</mark>, for <mark>persistence</mark>.")
	s.AsOwner().Get("/search?q=192.0.2[.]77").Want(200, "No report has this value")
}

func TestTheServersModelSumsAnAnswerUp(t *testing.T) {
	t.Parallel()
	const sentence = "APT28 used Mimikatz to dump credentials."
	mock := httptest.NewServer(&llmtest.Server{Model: llmtest.Expert(llmtest.Truth{Summary: []string{sentence}})})
	defer mock.Close()
	model, err := dossier.NewLLM(dossier.LLMOptions{Endpoint: dossier.LLMEndpoint{URL: mock.URL, Model: "mock"}})
	if err != nil {
		t.Fatal(err)
	}
	d := desk{servertest.Start(t, func(o *server.Options) { o.LLM = model }), t}
	d.Add("a.txt", "In May, APT28 used Mimikatz to dump credentials from memory.", "")
	d.AsOwner().Get("/api/ask?summary=true&q=what+does+APT28+use&tlp=none").Want(200, sentence)
	r := d.owner("/ask")
	r.Open("/ask?q=what+does+APT28+use&tlp=none")
	r.Sees("#summary", sentence)
}

func TestSettingsAreChangedInThePage(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	admin := d.colleague("ada", intel.Admin, "/settings")
	admin.Click("[value=Energy]")
	admin.Fill("[name=countries]", "DE, JP")
	admin.Click("#interests button")
	admin.Sees("[name=countries]", "Germany")
	admin.Look("interests")
	if stored, err := d.Base.Interests(t.Context()); err != nil || !slices.Equal(stored.Sectors, []string{"Energy"}) || len(stored.Countries) != 2 {
		t.Errorf("the interests are %v, %v", stored, err)
	}

	id := d.addExample()
	review, err := d.Base.Review(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	domain := slices.IndexFunc(review.Report.Observables, func(o intel.Observable) bool { return o.Value == "grid-telemetry.example" })
	d.AsOwner().Do("POST", "/api/reports/"+id+"/edits", map[string]any{
		"revision": review.Revision, "edits": []any{map[string]any{"action": "reject", "finding": review.Report.Observables[domain].ID}},
	}).Want(200)
	admin.Open("/settings/corrections")
	admin.Sees("td", "grid-telemetry[.]example")
	admin.Look("corrections")
	admin.Click("td button")
	admin.Sees("main", "Nothing is remembered yet")

	admin.Open("/settings/sources")
	admin.Click("[data-grades]")
	admin.Fill("#grade select", "B")
	admin.Fill("#grade [name=note]", markup)
	admin.Press("\r")
	admin.showsAsText(t, "td")
	admin.Sees("td", "usually reliable")
	admin.Look("sources")

	admin.Open("/settings/accounts")
	admin.Fill("#add [name=name]", "firewall")
	admin.Press("\r")
	admin.Click(`[href="?name=firewall"]`)
	admin.Fill("#token input", markup)
	admin.Press("\r")
	admin.showsAsText(t, "#tokens")
	admin.Look("account")
	program := d.WithToken(webtest.Eval[string](admin.Tab, `document.querySelector("#secret input").value`))
	program.Get("/api/me").Want(200, "firewall")
	program.Get("/settings/accounts").Want(404)
	admin.Click("#tokens button")
	admin.Told("revoked")
	program.Get("/api/me").Want(401)
}
