package engine

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tetratelabs/wazero"
)

const sealSuffix = ".crc"

// A cache keeps PDFium's machine code between runs, which saves seconds at each start.
//
// The runtime checks only part of an entry, and damage to the rest would crash
// every later run. So each entry has a checksum beside it, its seal.
type cache struct {
	dir  string
	code wazero.CompilationCache
}

// openCache returns nil if there is no cache that can be trusted.
func openCache(interruptible bool) *cache {
	base, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	base = filepath.Join(base, "dossier")
	c := &cache{dir: filepath.Join(base, "pdfium")}
	if interruptible {
		c.dir += "-interruptible"
	}
	if os.MkdirAll(c.dir, 0o700) != nil || !private(base) || !private(c.dir) {
		return nil
	}
	for _, entry := range c.entries() {
		if !intact(entry) && !discard(entry) {
			return nil
		}
	}
	if c.code, err = wazero.NewCompilationCacheWithDir(c.dir); err != nil {
		return nil
	}
	return c
}

// seal records the checksums of new entries. A failure costs only a compilation at the next start.
func (c *cache) seal() {
	for _, entry := range c.entries() {
		if _, err := os.Stat(entry + sealSuffix); err == nil {
			continue
		}
		if sum, err := checksum(entry); err == nil {
			_ = os.WriteFile(entry+sealSuffix, []byte(sum), 0o600)
		}
	}
}

// entries lists finished entries. Seals and files still being written have a dot in their names.
func (c *cache) entries() []string {
	var entries []string
	versions, _ := os.ReadDir(c.dir)
	for _, version := range versions {
		files, _ := os.ReadDir(filepath.Join(c.dir, version.Name()))
		for _, file := range files {
			if !strings.Contains(file.Name(), ".") {
				entries = append(entries, filepath.Join(c.dir, version.Name(), file.Name()))
			}
		}
	}
	return entries
}

func intact(entry string) bool {
	seal, err := os.ReadFile(entry + sealSuffix)
	if err != nil {
		return false
	}
	sum, err := checksum(entry)
	return err == nil && sum == string(seal)
}

func discard(entry string) bool {
	return os.RemoveAll(entry+sealSuffix) == nil && os.RemoveAll(entry) == nil
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%08x", sum.Sum32()), err
}
