package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

func TestTakingReportsIn(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	r := d.owner("/")
	r.Expect("status of 4")
	r.Look("inbox-empty")
	r.Click("#example button")
	r.Sees(".current", "SLATEFINCH")

	r.Open("/")
	r.Fill("#intake [name=tlp]", "GREEN")
	r.Fill("#intake textarea", "The loader calls evil-update[.]com every hour.")
	r.Click("#add")
	r.Sees("#reports", "TLP:GREEN")

	webtest.Eval[bool](r.Tab, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([new Uint8Array([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0])], "sample.bin"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true})) }`)
	r.Sees("#uploads [data-state=failed]", "Dossier reads PDF")
	r.Look("inbox")
	r.Click("#uploads [data-state=failed] [aria-label=Dismiss]")
	r.Until(`!document.querySelector("#uploads [data-state=failed]")`)

	// The test's own server is at a private address, which the server refuses to fetch.
	r.Fill("#intake textarea", d.URL+"/healthz")
	r.Press("\r")
	r.Sees("#intake .problem", "private")
	r.Click("#feeds-button")
	r.Press(d.URL + "/healthz\r")
	r.Sees("#follow .problem", "private")
}

func TestTheInboxRanksFiltersAndPages(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	desk{Server: s, t: t}.addExample()
	for i := range 30 {
		s.Add("a.md", fmt.Sprintf("# Note %d\n\n%d", i, i), intel.TLPGreen)
	}
	owner := s.AsOwner()
	owner.Get("/?page=2").Want(200, "SLATEFINCH", "Previous")
	if _, err := s.Base.SetInterests(t.Context(), intel.Interests{Sectors: []string{"energy"}}); err != nil {
		t.Fatal(err)
	}
	first := owner.Get("/").Want(200, "targets Energy", ">Copper Wren<", "?page=2").Body
	if strings.Index(first, "SLATEFINCH") > strings.Index(first, "Note 29") {
		t.Error("the report on the team's sector is not first")
	}
	for query, want := range map[string]int{"tlp=CLEAR": 1, "entity=unc9204": 1, "source=example": 1, "tlp=GREEN&order=date": 30, "stage=reviewed": 0} {
		if got := strings.Count(owner.Get("/?"+query).Want(200).Body, `class="title"`); got != want {
			t.Errorf("%s lists %d, want %d", query, got, want)
		}
	}
	owner.Get("/?stage=reviewed&tlp=CLEAR").Want(200, "/api/export?format=blocklist&amp;stage=reviewed&amp;tlp=CLEAR")
	for stage, want := range map[string]bool{"unreviewed": true, "reviewed": false} {
		if list := owner.Get("/api/export?format=blocklist&stage=" + stage).Want(200).Body; strings.Contains(list, "grid-telemetry") != want {
			t.Errorf("the block list of %s reports is %q", stage, list)
		}
	}
	owner.Get("/?order=date").Want(200, "Older")
	owner.Get("/?since=soon").Want(200, "is no date")
}

func TestFeedsAreListedWithoutTheirPasswords(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<rss version="2.0"><channel><title>Heron Watch</title></channel></rss>`)
	}))
	defer site.Close()
	if _, err := d.Base.AddFeed(t.Context(), strings.Replace(site.URL, "//", "//ana:hunter2@", 1), time.Hour, ""); err != nil {
		t.Fatal(err)
	}
	r := d.owner("/")
	r.Click("#feeds-button")
	if listed := r.Text("#feed-list"); !strings.Contains(listed, "Heron Watch") || strings.Contains(listed, "hunter2") {
		t.Errorf("got %q", listed)
	}
	r.Look("feeds")
	r.Click("#feed-list [data-call^=DELETE]")
	r.Until(`!document.querySelector("#feed-list li")`)
}
