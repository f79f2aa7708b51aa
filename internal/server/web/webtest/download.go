package webtest

import (
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// Download returns the file that the browser saves once start has run.
func (tab *Tab) Download(start func()) []byte {
	tab.t.Helper()
	folder := tab.t.TempDir()
	where := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(tab.ctx).BrowserContextID}
	if _, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, where); err != nil {
		tab.t.Fatal(err)
	}
	start()
	for begun := time.Now(); time.Since(begun) < patience; time.Sleep(15 * time.Millisecond) {
		// Until it is whole, the file has another name.
		if files, _ := filepath.Glob(filepath.Join(folder, "*")); len(files) == 1 && filepath.Ext(files[0]) != ".crdownload" {
			if data, _ := os.ReadFile(files[0]); len(data) > 0 {
				return data
			}
		}
	}
	tab.t.Fatal("nothing was downloaded")
	return nil
}
