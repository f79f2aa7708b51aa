package atomicfile

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
)

// WritePrivate streams into a file that only its owner can read, and waits for the disk before it renames.
func WritePrivate(name string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(name), temporaryPrefix)
	if err != nil {
		return err
	}
	if err = cmp.Or(write(file), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), name)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // The first error is the one to tell.
	}
	return err
}
