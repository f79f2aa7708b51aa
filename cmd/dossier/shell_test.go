package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// runInShell runs a script in bash, after testdata/shell.sh, and returns what it prints. Any command that fails ends it.
// Its folder is also its home, and holds the examples. Nothing in it can reach another machine unnoticed.
func runInShell(t *testing.T, script string) string {
	t.Helper()
	for _, program := range []string{"bash", "curl", "jq", "openssl"} {
		if _, err := exec.LookPath(program); (err != nil || runtime.GOOS != "linux") && os.Getenv("CI") == "" {
			t.Skipf("this needs %s, on Linux", program)
		}
	}
	root, err := filepath.Abs("../..")
	storetest.Check(t, err)
	home := t.TempDir()
	storetest.Check(t, os.CopyFS(filepath.Join(home, "examples"), os.DirFS(filepath.Join(root, "examples"))))
	trap := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a command asked for %s, which needs a stand-in", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer trap.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-c", "source $TESTDATA/shell.sh\n"+script)
	shell.Dir, shell.Stderr, shell.WaitDelay = home, t.Output(), 10*time.Second
	shell.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "ROOT=" + root, "TESTDATA=" + filepath.Join(root, "cmd/dossier/testdata"),
		"http_proxy=" + trap.URL, "https_proxy=" + trap.URL, "no_proxy=127.0.0.1",
	}
	out, err := shell.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}
