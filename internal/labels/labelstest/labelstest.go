// Package labelstest finds the public data sets for tests.
package labelstest

import (
	"os"
	"path/filepath"
	"testing"
)

// Folder returns $DOSSIER_DATA, or else shared/data beside the checkout. Without either, or with -short, it skips the test.
func Folder(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("the data sets are not read with -short")
	}
	if named := os.Getenv("DOSSIER_DATA"); named != "" {
		return named
	}
	// A test runs in its package's folder.
	for root, _ := os.Getwd(); root != filepath.Dir(root); root = filepath.Dir(root) {
		if data := filepath.Join(root, "..", "shared", "data"); exists(filepath.Join(root, "go.mod")) && exists(data) {
			return data
		}
	}
	t.Skip("that needs the data sets in $DOSSIER_DATA or ../shared/data")
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
