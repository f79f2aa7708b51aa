// Package secret makes and checks passwords and tokens, so that only their hashes need be kept.
package secret

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"
)

// The bounds of a password's length, in characters.
const shortest, longest = 12, 256

// cost is the least that OWASP advises for Argon2id. A hash names its own, so this may rise.
func cost() *argon2id.Params {
	return &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
}

// Hash returns the salted hash of a new password.
func Hash(password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < shortest || n > longest {
		return "", fmt.Errorf("a password needs from %d to %d characters", shortest, longest)
	}
	// Keyboards differ in how they compose accents.
	return argon2id.CreateHash(norm.NFC.String(password), cost())
}

// Matches reports whether a password has a hash. An empty hash matches none, and takes as long to say so.
func Matches(password, hash string) bool {
	if hash == "" {
		_, _ = argon2id.CreateHash(password, cost())
		return false
	}
	matches, err := argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
	return matches && err == nil
}

// NewToken returns 128 random bits, with a prefix by which scanners can find a leaked one.
func NewToken() string { return "dossier_" + rand.Text() }

// Digest returns what is kept of a token. A token cannot be guessed, so it needs no slow hash.
func Digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
