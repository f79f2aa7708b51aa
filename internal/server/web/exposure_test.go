package web_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/dossier-cti/dossier"
)

func TestExposureKeepsItsFilesBetweenRuns(t *testing.T) {
	t.Parallel()
	var paths []string
	folder := t.TempDir()
	for name, data := range dossier.ExampleNetwork() {
		paths = append(paths, filepath.Join(folder, name))
		data = bytes.ReplaceAll(data, []byte("the deploy key"), []byte("key</text></svg><img class=planted>"))
		if err := os.WriteFile(paths[len(paths)-1], data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := newDesk(t).owner("/exposure")
	r.Look("exposure-empty")
	r.Upload("#chooser", paths...)
	r.Sees("#headline", "An attacker can reach 2 of the 3")
	r.Sees(".figure text", "</text>")
	r.showsAsText(t, ".numbered")
	r.Look("exposure")
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}

	r.Click("#fixes button")
	r.Sees(".shift", "billing-db")
	r.Look("what-if")
	tried := r.Text("#headline")
	r.Fill("#what-if input", "breach nowhere")
	r.Press("\r")
	if r.Sees("#trouble", "nowhere"); r.Text("#headline") != tried || len(r.Texts("#changes li")) != 1 {
		t.Error("a change that failed has altered the result")
	}
	if page := r.Download(func() { r.Click("[data-download=html]") }); !bytes.Contains(page, []byte(tried)) || !bytes.Contains(page, []byte("What if: ")) {
		t.Errorf("the download does not say %q:\n%s", tried, page)
	}

	r.Fill("#only input", "portal")
	r.Press("\r")
	r.Until(`document.querySelectorAll(".asset").length === 1`)
	r.Click("#changes button")
	r.Until(`!document.querySelector(".shift")`)
	r.Sees(".asset[open]", "CVE-2021-44228")
}
