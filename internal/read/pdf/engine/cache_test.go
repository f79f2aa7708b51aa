//go:build unix

package engine

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
)

func useCacheHome(t *testing.T, home string) {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("HOME", home)
}

func startAndRead(t *testing.T) {
	t.Helper()
	e, err := Start(limit.Default(), false)
	if err != nil {
		t.Error(err)
		return
	}
	defer func() { _ = e.Close() }()
	if doc, err := e.Read(t.Context(), pdftest.Text("Hello")); err != nil || doc.Pages[0].Words[0].Text != "Hello" {
		t.Errorf("got %v and error %v", doc, err)
	}
}

func TestTheCacheSurvivesColdStartsAtOnceAndDamage(t *testing.T) {
	useCacheHome(t, filepath.Join(t.TempDir(), "missing"))
	var starts sync.WaitGroup
	for range 2 {
		starts.Go(func() { startAndRead(t) })
	}
	starts.Wait()

	c := openCache(false)
	entries := c.entries()
	if info, err := os.Stat(c.dir); err != nil || info.Mode().Perm() != 0o700 || len(entries) != 1 {
		t.Fatalf("folder %v, error %v, entries %v", info, err, entries)
	}
	// These are the offsets of functions, which the runtime does not check.
	code, _ := os.ReadFile(entries[0])
	clear(code[100:50_000])
	if err := os.WriteFile(entries[0], code, 0o600); err != nil {
		t.Fatal(err)
	}
	startAndRead(t)
	if !intact(entries[0]) {
		t.Error("the damaged entry was not replaced")
	}
}

func TestTheEngineStartsWhereNoCacheCanBeMade(t *testing.T) {
	home := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(home, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	useCacheHome(t, home)
	startAndRead(t)
}

func TestACacheThatOthersCanWriteToIsNotUsed(t *testing.T) {
	useCacheHome(t, t.TempDir())
	if err := os.Chmod(openCache(false).dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if openCache(false) != nil {
		t.Error("the cache was opened")
	}
}
