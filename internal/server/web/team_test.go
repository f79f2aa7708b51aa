package web_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

func TestTwoAnalystsAndAReaderOnOneReport(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	id := d.addExample()
	path := "/reports/" + id
	ana, ben := d.colleague("ana", intel.Analyst, path), d.colleague("ben", intel.Analyst, path)

	// Ben's keys work without a connection, and are shown as not saved.
	ben.Expect("status of 409")
	ben.disconnect()
	ben.Press("aa")
	ben.Sees("#saving", "2 not saved")
	if unsaved := ben.Texts(".unsaved .name"); strings.Join(unsaved, ", ") != "SLATEFINCH, Copper Wren" {
		t.Errorf("unsaved: %q", unsaved)
	}
	ana.Press("x")
	ana.saved()

	// His first edit would overwrite hers. The second is kept.
	ben.reconnect()
	ben.Sees("#toasts [role=alert]", "ana rejected the malware SLATEFINCH")
	ben.Sees("[data-state=rejected]:not(.unsaved)", "SLATEFINCH")
	ana.Sees("#entities [data-state=accepted]", "Copper Wren")
	ana.Told("ben accepted")

	// Having seen her verdict, he may overrule it.
	ben.Press("kka")
	ben.Sees("#entities [data-state=accepted]:not(.unsaved)", "SLATEFINCH")

	// His undo outlasts the page.
	ben.Open(path)
	ben.Press("u")
	ben.Sees("[data-state=rejected]", "SLATEFINCH")
	ben.Press("U")
	ben.Sees("#entities [data-state=accepted]:not(.unsaved)", "SLATEFINCH")

	// Another window of his account is like a colleague: neither an edit nor an undo overwrites its work.
	ben.Open(path)
	ben.disconnect()
	ben.goTo("entities", "Poland")
	ben.Press("ua")
	review, err := d.Base.Review(t.Context(), id)
	if err == nil {
		reject := intel.Edit{Action: intel.EditReject, Finding: webtest.Eval[string](ben.Tab, `document.querySelector(".unsaved").id`)}
		_, err = d.Base.As("ben", intel.TLPAmber).EditFrom(t.Context(), id, intel.StepKey{Window: "other"}, review.Revision, reject)
	}
	if err != nil {
		t.Fatal(err)
	}
	ben.reconnect()
	ben.Sees("#toasts [role=alert]", "meanwhile, ben rejected the country Poland")
	ben.Sees("#entities [data-state=rejected]:not(.unsaved)", "Poland")
	ben.Press("\x1b")
	if left := ben.Texts("#toasts [role=alert]"); len(left) > 0 {
		t.Errorf("Escape leaves %q", left)
	}

	// An edit whose answer is lost is sent again, and made once.
	webtest.Eval[bool](ben.Tab, `window.fetch = (url, options) => options?.method !== "POST" ? realFetch(url, options) :
		realFetch(url, options).then(() => (window.fetch = realFetch, Promise.reject(new TypeError()))), true`)
	ben.goTo("entities", "Mimikatz")
	// Caps Lock gives this capital, which must not accept the whole list.
	webtest.Eval[bool](ben.Tab, `document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "A", modifierCapsLock: true, bubbles: true}))`)
	ben.Press("u")
	ben.Told("Took back: accepted the tool Mimikatz")
	ben.Sees("#entities [data-state=open]:not(.unsaved)", "Mimikatz")
	if after, err := d.Base.Review(t.Context(), id); err != nil || len(after.History) != len(review.History)+3 {
		t.Errorf("the history is %+v, %v", after.History, err)
	}

	reader := d.colleague("cy", intel.Reader, path)
	reader.Press("xj5")
	reader.Sees("[data-shows=history]", "ana rejected the malware SLATEFINCH")
	reader.Sees("#entities [data-state=accepted]", "SLATEFINCH")
	if controls := reader.Texts("[data-do=accept], [data-do=publish], [data-do=mark], [data-do=undo], #deletion"); len(controls) > 0 {
		t.Errorf("a reader has %q", controls)
	}
}

func TestUnsentEditsOutlastThePage(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	id := d.addExample()
	r := d.owner("/reports/" + id)
	// The first edit arrives, and its answer does not.
	webtest.Eval[bool](r.Tab, `window.realFetch = fetch, window.fetch = (url, options) => realFetch(url, options).then(() => Promise.reject(new TypeError())), true`)
	r.Press("axau")
	r.Sees("#saving", "4 not saved")
	r.Reload()
	r.saved()
	r.Reload()
	review, err := d.Base.Review(t.Context(), id)
	if states := r.Texts("#entities :is([data-state=accepted], [data-state=rejected]) .name"); err != nil || len(review.History) != 4 || strings.Join(states, ", ") != "SLATEFINCH, Copper Wren" {
		t.Errorf("%q have verdicts, after %+v (%v)", states, review.History, err)
	}
}

func TestPagesHideWhatIsAboveTheClearance(t *testing.T) {
	t.Parallel()
	d := servertest.Start(t)
	path := "/reports/" + d.Add("secret.md", "# Plan Osprey\n\nThe loader calls evil-update[.]com.", intel.TLPRed).SHA256
	amber := d.As(intel.Admin, intel.TLPAmber)
	for _, part := range []string{"", "/parts/changes", "/parts/flow", "/parts/graph", "/parts/matrix", "/parts/history", "/parts/publish"} {
		d.AsOwner().Get(path + part).Want(200)
		amber.Get(path+part).Want(404, "no such report")
	}
	d.AsOwner().Get("/?stage=all").Want(200, "Plan Osprey")
	amber.Get("/?stage=all").Want(200, "No reports yet")
}
