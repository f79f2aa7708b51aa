package main

import (
	"archive/zip"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/catalog/published/publishedtest"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
	"github.com/dossier-cti/dossier/internal/read/ocr/ocrtest"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// usersFiles returns a folder with the files that the manual supposes a user to have, where those are not text.
func usersFiles(t *testing.T) string {
	const story = "Copper Wren sent phishing emails to energy companies in Poland.\nIts backdoor SLATEFINCH beacons to heron-sync[.]example every hour."
	var scan pdftest.Document
	scan.Page().Picture(72, 300, ocrtest.Draw(story))
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"report.pdf": pdftest.Text(story), "scan.pdf": scan.Bytes(),
	} {
		storetest.Check(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	storetest.Check(t, os.CopyFS(filepath.Join(folder, "copies"), publishedtest.Mirror()))
	return folder
}

// withStandIns points a script at local mocks, in place of each service that it names or that a command would reach by default.
func withStandIns(t *testing.T, script string) string {
	mux := http.NewServeMux()
	mux.Handle("/v1/", &llmtest.Server{Model: llmtest.Expert(llmtest.Truth{})})
	mux.Handle("/github/", http.StripPrefix("/github", http.FileServerFS(publishedtest.Mirror())))
	mux.Handle("/cves/", http.FileServer(http.Dir("testdata")))
	mux.Handle("/blog/", http.FileServer(http.Dir("testdata/docs")))
	mux.HandleFunc("/osv/", func(w http.ResponseWriter, _ *http.Request) {
		record, unread := os.ReadFile("testdata/cves/osv.json")
		archive := zip.NewWriter(w)
		file, _ := archive.Create("osv.json")
		_, unwritten := file.Write(record)
		if err := errors.Join(unread, unwritten, archive.Close()); err != nil {
			t.Error(err)
		}
	})
	mocks := httptest.NewServer(mux)
	t.Cleanup(mocks.Close)

	script = strings.NewReplacer(
		"http://127.0.0.1:11434", "$MOCKS",
		"https://blog.example", "$MOCKS/blog",
		"127.0.0.1:8740", "$SERVER",
		"dossier cve sync", "dossier cve sync --pause 0s --nvd-url $MOCKS/cves/nvd.json --kev-url $MOCKS/cves/kev.json --epss-url $MOCKS/cves/epss.csv --osv-url $MOCKS/osv",
		"dossier serve &\n", "dossier serve\n",
	).Replace(script)
	script = regexp.MustCompile(`(?m)^dossier update *(#.*)?$`).ReplaceAllLiteralString(script, "dossier update $MOCKS/github")
	// The proxy of runInShell would not see these.
	if address := regexp.MustCompile(`(//127\.|//localhost|postgres://)\S*`).FindString(script); address != "" {
		t.Fatalf("%s needs a stand-in", address)
	}
	return "MOCKS=" + mocks.URL + "\n" + script
}
