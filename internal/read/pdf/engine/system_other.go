//go:build !unix

package engine

// reserve sets nothing aside here, so the heap grows by copying.
func reserve(uint64) (empty []byte, release func()) { return nil, nil }

// private trusts the access list of the user's profile, which the cache inherits.
func private(string) bool { return true }
