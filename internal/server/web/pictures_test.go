package web_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

var pictures = flag.String("pictures", "", "write the manual's screenshots to this folder")

func TestPicturesForTheManual(t *testing.T) {
	if *pictures == "" {
		t.Skip("no -pictures folder is given")
	}
	d := newDesk(t)
	r := d.owner("/reports/" + d.addExample())
	r.Press("A" + "aaaa")
	r.saved()
	r.Screenshot(filepath.Join(*pictures, "review.png"))
	r.Do(chromedp.EmulateViewport(1280, 550))
	r.Press("2")
	r.Click("#theme")
	r.Wait("[data-shows=flow]")
	r.Screenshot(filepath.Join(*pictures, "flow.png"))
	r.Click("#theme")
	r.Do(chromedp.EmulateViewport(1280, 720))
	r.Open("/exposure")
	r.Click("#example")
	r.Wait("#result")
	r.Screenshot(filepath.Join(*pictures, "exposure.png"))
}
