package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/webtest"
)

var browser webtest.Browser

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
}

// A desk is a server that tabs are opened on.
type desk struct {
	*servertest.Server
	t testing.TB
}

func newDesk(t testing.TB) desk { return desk{servertest.Start(t), t} }

func (d desk) addExample() string {
	return d.Add("report.md", string(dossier.Example().Data), "").SHA256
}

// A reviewer is a tab with the moves that the review page's tests share.
type reviewer struct{ *webtest.Tab }

func (d desk) owner(path string) reviewer {
	tab := browser.Tab(d.t, d.URL)
	tab.Open(path + "?token=" + d.Token)
	return reviewer{tab}
}

func (d desk) colleague(name string, role intel.AccountRole, path string) reviewer {
	const password = "four quiet herons wade"
	if _, err := d.Base.AddAccount(d.t.Context(), name, dossier.AccountSettings{Role: role, Clearance: intel.TLPAmber, Password: password}); err != nil {
		d.t.Fatal(err)
	}
	tab := browser.Tab(d.t, d.URL)
	tab.Open(path)
	tab.Fill("[name=name]", name)
	tab.Press("\t" + password + "\r")
	tab.Sees(".who", name)
	return reviewer{tab}
}

// goTo selects the first finding in a list that has some words, through the filter.
func (r reviewer) goTo(list, words string) {
	r.Click("[data-section=" + list + "]")
	r.Press("f" + words + "\r")
	r.Press("f" + kb.Backspace + "\r")
	r.Sees(".current", words)
}

// saved waits until the server has every edit.
func (r reviewer) saved() { r.Sees("#saving", "All saved") }

// disconnect makes the page's requests fail, as they do without a network, until reconnect.
func (r reviewer) disconnect() {
	webtest.Eval[bool](r.Tab, `window.realFetch = fetch, window.fetch = () => Promise.reject(new TypeError()), true`)
}

func (r reviewer) reconnect() { webtest.Eval[bool](r.Tab, `window.fetch = realFetch, true`) }
