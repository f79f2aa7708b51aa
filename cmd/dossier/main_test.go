package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dossier-cti/dossier/internal/read/docx/docxtest"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"dossier": main}) }

// TestScripts runs what users type. The scripts are in testdata/script.
func TestScripts(t *testing.T) { testscript.Run(t, scriptParams(t)) }

func scriptParams(t *testing.T) testscript.Params {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// With one cache, the PDF engine is compiled once for all scripts.
	cache := t.TempDir()
	return testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("REPORTS", filepath.Join(root, "cmd", "dossier", "testdata", "reports"))
			for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
				env.Setenv(name, cache)
			}
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, ".data"))
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, ".config"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"make": makeFile, "mirror": mirror, "model": model, "named": named, "picture": picture, "serve": serve, "status": status},
	}
}

// makeFile writes one of the binary fixtures: make KIND FILE.
func makeFile(ts *testscript.TestScript, _ bool, args []string) {
	const sentence = "The backdoor beacons to heron-sync[.]example every hour."
	const hash = "6e0b3d91c7a45f28b1d09e73c5a2f8461e9d07b3a5c4f2186d0e7b5a92c8f413"
	pdf := pdftest.Text("The first page names nothing.", sentence+"\nIts SHA-256 is "+hash[:40]+"\n"+hash[40:]+" in all cases.")
	locked := pdftest.Document{Encrypted: true, Password: "secret"}
	locked.Page()
	scan := pdftest.Document{}
	scan.Page().Image(50, 50, 500, 700)
	files := map[string][]byte{
		"pdf": pdf, "truncated": pdf[:len(pdf)/2], "locked": locked.Bytes(), "scan": scan.Bytes(),
		"docx":   docxtest.New(docxtest.Paragraph(sentence), docxtest.Table([]string{"File", "SHA-256"}, []string{"sync.dll", hash})),
		"binary": []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
		"empty":  {},
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), files[args[0]], 0o600))
	if args[0] == "huge" {
		ts.Check(os.Truncate(ts.MkAbs(args[1]), 1<<30))
	}
}

// serve publishes a page at $SITE/post that links to $SITE/trap. Once the trap has been fetched, $SITE/sprung says so.
func serve(ts *testscript.TestScript, _ bool, _ []string) {
	var sprung atomic.Bool
	mux := http.NewServeMux()
	mux.HandleFunc("/post", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<html><title>Heron notes</title><body><p>The loader calls heron-sync[.]example.
			<a href="http://%[1]s/trap">http://%[1]s/trap</a><img src="/trap"></p></body></html>`, r.Host)
	})
	mux.HandleFunc("/trap", func(http.ResponseWriter, *http.Request) { sprung.Store(true) })
	mux.HandleFunc("/sprung", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "The trap was sprung: %t.", sprung.Load())
	})
	server := httptest.NewServer(mux)
	ts.Defer(server.Close)
	ts.Setenv("SITE", server.URL)
	ts.Setenv("HOST", server.Listener.Addr().String())
}

// named checks that the last output names a folder's model by its hash: named FOLDER MODEL.
func named(ts *testscript.TestScript, not bool, args []string) {
	files, _ := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), args[1]+"-*.bin"))
	found := len(files) == 1 && strings.Contains(ts.ReadFile("stdout"), strings.TrimSuffix(strings.TrimPrefix(filepath.Base(files[0]), args[1]), ".bin"))
	if found == not {
		ts.Fatalf("the output names %q: %t", files, found)
	}
}

// status runs dossier and checks its exit status: status N ARGS...
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("dossier", args[1:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
