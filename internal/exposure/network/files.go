package network

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Files is where a network file and its inventories are.
type Files interface {
	// Find returns the files that a network file means by a path, which may hold a pattern.
	Find(networkFile, pattern string) ([]string, error)
	Open(name string) (io.ReadCloser, error)
}

// Disk is the file system. Paths start at the network file's folder.
type Disk struct{}

// Find implements [Files].
func (Disk) Find(networkFile, pattern string) ([]string, error) {
	if pattern = filepath.FromSlash(slashed(pattern)); !filepath.IsAbs(pattern) {
		pattern = filepath.Join(filepath.Dir(networkFile), pattern)
	}
	// A file's own name may hold brackets.
	if _, err := os.Stat(pattern); err == nil {
		return []string{pattern}, nil
	}
	return filepath.Glob(pattern)
}

// Open implements [Files].
func (Disk) Open(name string) (io.ReadCloser, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder: name its files, as in scans/*.xml")
	}
	return os.Open(name)
}

// Given holds files by their names, and nothing outside them can be named. Browsers send no folders, so only a path's end counts.
type Given map[string][]byte

// Find implements [Files].
func (g Given) Find(networkFile, pattern string) (found []string, err error) {
	pattern = path.Base(slashed(pattern))
	for _, name := range slices.Sorted(maps.Keys(g)) {
		base := path.Base(slashed(name))
		if fits, _ := path.Match(pattern, base); (fits || base == pattern) && name != networkFile { // A malformed pattern fits nothing.
			found = append(found, name)
		}
	}
	return found, nil
}

// Open implements [Files].
func (g Given) Open(name string) (io.ReadCloser, error) {
	data, ok := g[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(data)), nil
}

// slashed lets a file that was written on Windows work elsewhere.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
