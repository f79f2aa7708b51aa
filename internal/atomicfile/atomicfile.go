// Package atomicfile writes files so that a failure leaves the old file or none.
package atomicfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// Write writes beside the file and renames.
func Write(name string, data []byte) error {
	temporary := filepath.Join(filepath.Dir(name), ".dossier-"+rand.Text())
	err := os.WriteFile(temporary, data, 0o666)
	if err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary) // It may never have been made.
	}
	return err
}
