// Package cache keeps a model's answers on disk, so that a repeated run is free.
//
// An answer repeats confidential text. Each is encrypted with a key that follows from its
// request, which holds that text, so whoever no longer has the report cannot read it either.
package cache

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dossier-cti/dossier/internal/atomicfile"
)

// Replies is the subject of the requests that quote several reports.
const Replies = "replies"

// MaxBytes and MaxAge bound what is kept. The oldest answers go first.
const (
	MaxBytes = 256 << 20
	MaxAge   = 30 * 24 * time.Hour
)

// A Cache is a folder. The zero value keeps nothing. It is safe for concurrent use, also by several processes.
type Cache struct {
	Folder string

	mu sync.Mutex
	// allowance is how many bytes may be added before the next pruning.
	allowance int
}

// Get returns the answer to a request on a subject, which is a report's id or another plain word.
func (c *Cache) Get(subject string, request []byte) (answer []byte, ok bool) {
	if c.Folder == "" {
		return nil, false
	}
	c.spend(0)
	name, box := c.entry(subject, request)
	sealed, err := os.ReadFile(name)
	if err == nil {
		answer, err = box.Open(nil, nil, sealed, nil)
	}
	return answer, err == nil
}

// Put keeps an answer. If it cannot, the request is only made again.
func (c *Cache) Put(subject string, request, answer []byte) {
	if c.Folder == "" {
		return
	}
	name, box := c.entry(subject, request)
	if os.MkdirAll(filepath.Dir(name), 0o700) == nil {
		_ = atomicfile.WritePrivate(name, func(w io.Writer) error {
			_, err := w.Write(box.Seal(nil, nil, answer, nil))
			return err
		})
	}
	c.spend(len(answer))
}

func (c *Cache) entry(subject string, request []byte) (name string, box cipher.AEAD) {
	key := sha256.Sum256(request)
	// Neither fails on a key of this size.
	block, _ := aes.NewCipher(key[:])
	box, _ = cipher.NewGCMWithRandomNonce(block)
	return filepath.Join(c.Folder, digest([]byte(subject)), digest(key[:])), box
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// Forget removes the answers on some reports, and all [Replies], which may quote them.
func (c *Cache) Forget(reports ...string) (err error) {
	if c.Folder == "" {
		return nil
	}
	for _, subject := range append([]string{Replies}, reports...) {
		err = errors.Join(err, os.RemoveAll(filepath.Join(c.Folder, digest([]byte(subject)))))
	}
	return err
}

func (c *Cache) spend(bytes int) {
	const slack = MaxBytes / 16
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.allowance -= bytes; c.allowance <= 0 {
		c.allowance = slack
		c.prune(MaxBytes - slack)
	}
}

func (c *Cache) prune(room int64) {
	type file struct {
		name string
		fs.FileInfo
	}
	// The pattern spares whatever else a user keeps in the folder.
	names, _ := fs.Glob(os.DirFS(c.Folder), strings.Repeat("[0-9a-f]", len(digest(nil)))+"/*")
	var files []file
	for _, name := range names {
		path := filepath.Join(c.Folder, name)
		if info, err := os.Lstat(path); err == nil {
			files = append(files, file{path, info})
		}
	}
	slices.SortFunc(files, func(a, b file) int { return b.ModTime().Compare(a.ModTime()) })
	for _, f := range files {
		if room -= f.Size(); room < 0 || time.Since(f.ModTime()) > MaxAge {
			_ = os.Remove(f.name)               // Another process may have been quicker.
			_ = os.Remove(filepath.Dir(f.name)) // It stays unless it is empty.
		}
	}
}
