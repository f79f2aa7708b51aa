//go:build unix

package engine

import (
	"os"
	"syscall"
)

// reserve sets aside addresses, which cost memory only once they are written to.
// It returns nil if the system refuses.
func reserve(size uint64) (empty []byte, release func()) {
	mapped, err := syscall.Mmap(-1, 0, int(size), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, nil
	}
	return mapped[:0], func() { _ = syscall.Munmap(mapped) }
}

// private reports whether only this user can write to a folder. The cache holds code that we run.
func private(dir string) bool {
	info, err := os.Stat(dir)
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().Perm()&0o022 == 0
}
