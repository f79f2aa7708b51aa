package web_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/assets"
)

func TestAssetsAreKeptForGoodUnderTheirVersion(t *testing.T) {
	t.Parallel()
	client := servertest.Start(t).Anyone()
	reply := client.Get(assets.URL("lib/dom.js")).Want(200, "export")
	if !strings.Contains(reply.Header.Get("Cache-Control"), "immutable") || !strings.Contains(reply.Header.Get("Content-Type"), "javascript") {
		t.Errorf("got %v", reply.Header)
	}
	client.Get("/static/000000000000/lib/dom.js").Want(404)
}

func TestSigningInAndOut(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	tab := browser.Tab(t, s.URL)
	tab.Expect("status of 404")

	tab.Open("/nowhere")
	tab.Sees("h1", "Open the link with the token")
	tab.Look("token")
	tab.Fill("[name=token]", s.Token)
	tab.Press("\r")
	tab.Sees("main", "There is no page at this address.")
	tab.Look("missing")

	tab.Click("#theme")
	tab.Open("/nowhere")
	tab.Wait("html[data-theme=dark]")

	const password = "four quiet herons wade"
	if _, err := s.Base.AddAccount(t.Context(), "ana", dossier.AccountSettings{Role: intel.Analyst, Clearance: intel.TLPAmber, Password: password}); err != nil {
		t.Fatal(err)
	}
	tab.Click(".top .menu summary")
	tab.Click("[action='/logout'] button")
	tab.Fill("[name=name]", "ana")
	tab.Press("\twrong\r")
	tab.Sees("[role=alert]", "is wrong")
	tab.Look("login")
	tab.Fill("[name=name]", "ana")
	tab.Press("\t" + password + "\r")
	tab.Sees(".who", "ana")
}
