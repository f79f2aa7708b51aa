package web_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

func TestFromUploadThroughReviewToExport(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	r := d.owner("/")
	file, _ := filepath.Abs("../../../examples/report.md")
	r.Upload("#files", file)
	r.Wait("#reports .title")
	r.Press("j\r")
	r.Sees(".current", "SLATEFINCH")

	// Nothing waits between these keys: accept, accept, reject, undo that, retype.
	r.Press("aaxurmalw\r")
	r.Sees("[data-kind=malware][data-state=changed]", "Mimikatz")
	r.Press("nMimi\r")
	r.Until(`document.querySelector(".current .name").textContent === "Mimi"`)
	r.goTo("entities", "Copper Wren")
	r.Press("s\r")
	r.Sees("#entities .name", "UNC9204")
	r.goTo("entities", "UNC9204")
	r.Press("mcopper\r")
	r.Sees(".current", "also UNC9204")
	r.Press("ld")
	r.Sees("#inspector .passage", "2 of 3")
	r.goTo("aside", "Emotet")
	r.Press("a")
	r.Sees("#entities [data-state=accepted]", "Emotet")
	r.goTo("indicators", "203[.]0")
	r.Press("Xa sinkhole\r")

	// From "The macro runs an encoded PowerShell command": an entity, a technique, and a relation between them.
	r.goTo("techniques", "PowerShell")
	r.Press("vllllLetool\r")
	r.Sees("#entities [data-state=added]", "encoded PowerShell")
	r.Press("tT1027.010\r" + "cencoded\rslatef\rSLATEFINCH uses\r")
	r.Sees("#techniques [data-state=added]", "Command Obfuscation")
	r.Sees("#relations [data-state=added]", "SLATEFINCH uses encoded PowerShell")
	r.Sees("#text mark[data-kind=tool]", "encoded PowerShell")
	r.Look("review")

	r.Click("[data-section=techniques]")
	r.Press("f<50\r*xf" + kb.Backspace + "\rA")
	r.Sees("#techniques [data-state=rejected]", "Web Protocols")
	r.Press("z", chromedp.ModifierCtrl)
	r.Wait("#techniques [data-state=open]")
	// The export is asked for at once, and must wait for the redo.
	var bundle struct{ Objects []map[string]any }
	if err := json.Unmarshal(r.Download(func() { r.Press("Uo\r") }), &bundle); err != nil {
		t.Fatal(err)
	}
	if open := r.Texts("#techniques [data-state=open], .unsaved"); len(open) > 0 {
		t.Errorf("left open: %q", open)
	}
	matchesScreen(t, r, bundle.Objects)

	for _, link := range webtest.Eval[[]string](r.Tab, `[...document.querySelectorAll("#export a")].map(a => a.getAttribute("href"))`) {
		d.AsOwner().Get(link).Want(200)
	}

	r.Press("2")
	r.Sees("[data-shows=flow]", "Command Obfuscation")
	if strings.Contains(r.Text("#view-other"), "Web Protocols") {
		t.Error("the flow has a rejected technique")
	}
	r.Press("3")
	r.Sees("[data-shows=graph]", "encoded PowerShell")
	r.Press("5")
	r.Sees("[data-shows=history]", "a sinkhole")
	r.Press("4")
	r.Click("[data-shows=matrix] [title*=Spearphishing]")
	r.Sees("#view-text:not([hidden]) .s.lit", "spearphishing")

	r.Press("DP")
	r.Sees("#publish[open]", "May be shared with anyone")
	r.Look("publish")
	r.Click("#publish [value=PUT]")
	r.Sees("#standing", "Published")
	d.AsOwner().Get("/?stage=published").Want(200, "SLATEFINCH", "Reviewed")
	d.AsOwner().Get("/").Want(200, "Nothing left to review")
	r.goTo("indicators", "grid-telemetry")
	r.Press("xP")
	r.Sees("#publish .news", "rejected")
	r.Sees(`#indicators [aria-label="The attacker's"] [data-state=rejected]`, "grid-telemetry")
	r.Click("#publish [value=DELETE]")
	r.Sees("#standing", "Retracted")
	d.AsOwner().Get("/?stage=published").Want(200, "No such reports")
	r.Click("[data-do=mark]")
	r.Fill("#marking select", "RED")
	r.Press("\ta source asked\r")
	r.Sees("#standing", "TLP:RED")

	// The page may ask for changes while the report goes.
	r.Expect("status of 404")
	r.Click("[data-opens=deletion]")
	r.Click("#deletion .danger")
	r.Sees("#reports", "No reports yet")
}

// matchesScreen compares the names and indicators in a bundle with the rows that are not struck out.
func matchesScreen(t *testing.T, r reviewer, objects []map[string]any) {
	t.Helper()
	exported := map[string][]string{}
	for _, o := range objects {
		if name, ok := o["name"].(string); ok {
			exported[o["type"].(string)] = append(exported[o["type"].(string)], name)
		}
	}
	for stixType, rows := range map[string]string{
		"malware": "#entities [data-kind=malware]", "tool": "#entities [data-kind=tool]", "intrusion-set": "#entities [data-kind=actor]",
		"attack-pattern": "#techniques [data-sort=technique]", "indicator": `#indicators [aria-label="The attacker's"] > .finding`,
	} {
		shown := r.Texts(rows + ":not([data-state=rejected]) .name")
		for i, name := range shown {
			shown[i] = strings.NewReplacer("[.]", ".", "hxxp", "http").Replace(name)
		}
		slices.Sort(shown)
		if slices.Sort(exported[stixType]); len(shown) == 0 || !slices.Equal(shown, exported[stixType]) {
			t.Errorf("%s: the screen has %q, and the export %q", stixType, shown, exported[stixType])
		}
	}
}

func TestSelectionsAndCitationsCountBytes(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const text = "Früh 🦆 ging\u200b es zu http://a.example.com/x, dann zu b(.)example(.)com und Zürichsee über alles.\n\nA second   sentence follows here."
	id := d.Add("a.txt", text, "").SHA256
	r := d.owner("/reports/" + id)
	r.Press("vlllllllllemalw\r")
	r.Sees("#entities [data-state=added] .name", "Zürichsee")
	r.Press("vlllllllLetool\r")
	r.Wait("#entities [data-kind=tool]")
	report, err := d.Base.Report(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	var selected []string
	for _, e := range report.Entities {
		if e.Review == intel.Added {
			selected = append(selected, report.Document.Slice(e.Evidence[0].Match))
		}
	}
	if slices.Sort(selected); !slices.Equal(selected, []string{"Zürichsee", "b(.)example(.)com und"}) {
		t.Errorf("selected %q", selected)
	}

	// With the mouse: a double click selects a word, and a click on a highlight its finding.
	r.Do(chromedp.DoubleClick(chromedp.CSS("#text mark[data-kind=malware]")))
	r.Sees("#selection q", "Zürichsee")
	r.Click("#text mark[data-kind=url]")
	r.Sees(".current", "a[.]example")

	at := strings.Index(report.Document.Text, "second")
	for _, query := range []string{fmt.Sprintf("at=%d-%d", at, at+6), "quote=" + url.QueryEscape("second sentence\nfollows …")} {
		r.Open("/reports/" + id[:12] + "?" + query)
		if got := r.Text(".cited"); got != "A second sentence follows here." {
			t.Errorf("%s flashes %q", query, got)
		}
	}
	r.Open("/reports/" + id + "?at=5-99999")
	r.Told("not in the text")
}

func TestNothingJumpsWhenAnEditIsSaved(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	text := "# Indicators of compromise\n\n| Value | Use |\n|---|---|\n"
	for i := range 200 {
		text += fmt.Sprintf("| relay%d[.]example | seen at Zanzor |\n", i)
	}
	r := d.owner("/reports/" + d.Add("a.md", text, "").SHA256)
	places := func() []float64 {
		return webtest.Eval[[]float64](r.Tab, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)))).then(() =>
			[".current", ".s.lit"].map(selector => Math.round(document.querySelector(selector).getBoundingClientRect().top / 4)))`)
	}
	for _, row := range []string{"relay30[", "relay70[", "relay110[", "relay150["} {
		r.goTo("indicators", row)
		places()
	}
	r.disconnect()
	// The verdict changes the list, and the new name the text. The last key keeps the cursor from following the name.
	r.Press("avlllLeanother\rZanzor Crew\ractor\rj")
	before := places()
	r.reconnect()
	r.Sees("#entities [data-kind=actor]", "Zanzor Crew")
	if after := places(); !slices.Equal(before, after) {
		t.Errorf("the row and its sentence have moved from %v to %v", before, after)
	}
}

func TestALongListIsSentOnlyWhereItChanges(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	text := "Indicators of compromise\n\n"
	for i := range 400 {
		text += fmt.Sprintf("relay%d[.]example\n", i)
	}
	id := s.Add("a.txt", text, "").SHA256
	page := s.AsOwner().Get("/reports/" + id).Want(200).Body
	var known []string
	for _, key := range regexp.MustCompile(`data-key="(\w+)"`).FindAllStringSubmatch(page, -1) {
		known = append(known, key[1])
	}
	review, err := s.Base.Review(t.Context(), id)
	if err == nil {
		_, err = s.Base.Edit(t.Context(), id, review.Revision, intel.Edit{Action: intel.EditReject, Finding: review.Report.Observables[200].ID})
	}
	if err != nil {
		t.Fatal(err)
	}
	changes := s.AsOwner().Get("/reports/"+id+"/parts/changes?known="+strings.Join(known, "+")).Want(200, `data-state="rejected"`).Body
	if rows := strings.Count(changes, `class="finding"`); rows > 200 || strings.Contains(changes, "<article") {
		t.Errorf("%d rows came again, or the text", rows)
	}
}

func TestAPDFsPageOpensAsAPicture(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	path := "/reports/" + d.Add("a.pdf", string(pdftest.Text("Nothing is here.", "The malware calls evil-update[.]com every hour.")), "").SHA256
	r := d.owner(path)
	r.goTo("indicators", "evil-update")
	r.Press("p")
	r.Sees("#picture", "Page 2 of 2")
	r.Until(`document.querySelector("#picture img").naturalHeight > 1700`)
	if inked := webtest.Eval[bool](r.Tab, `{
		const context = new OffscreenCanvas(1300, 600).getContext("2d");
		context.drawImage(document.querySelector("#picture img"), 0, 0);
		context.getImageData(0, 0, 1200, 600).data.some(value => value < 50) }`); !inked {
		t.Error("the page is blank")
	}
	d.AsOwner().Get(path + "/pages/3").Want(404)
	d.As(intel.Reader, intel.TLPGreen).Get(path + "/pages/1").Want(404)
}
