package scan

import (
	"bytes"
	"crypto/sha256"
	"math/big"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	base58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	bech32 = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"

	walletCues prose.Cues = "wallet*|bitcoin|btc|monero|xmr"
)

func (s *scanner) wallet(i, end int) int {
	word := s.text[i:end]
	// Inside Base64, one word in many has a wallet's shape.
	if len(word) < 26 || len(word) > 106 || s.at(i-1) == '+' || oneOf(s.at(end), "+=") {
		return 0
	}
	in := func(alphabet, text string) bool { return strings.Trim(text, alphabet) == "" }
	currency := ""
	switch n := len(word); {
	case n == 42 && strings.HasPrefix(word, "0x") && all(word[2:], isHex) && looksRandom(word[2:]):
		currency = "ethereum"
	case (n == 42 || n == 62) && strings.HasPrefix(word, "bc1") && in(bech32, word[3:]):
		currency = "bitcoin"
	case !in(base58, word):
	case (n == 95 || n == 106) && oneOf(word[0], "48") && some(word, isUpper) && some(word, isLower):
		currency = "monero"
	case n > 35:
	case oneOf(word[0], "13") && (checksumHolds(word) || s.before(i, 60).Has(walletCues)):
		currency = "bitcoin"
	case word[0] == 'T' && checksumHolds(word):
		currency = "tron"
	case oneOf(word[0], "LM") && checksumHolds(word):
		currency = "litecoin"
	}
	if currency == "" {
		return 0
	}
	return s.emit(i, end, Match{Kind: Wallet, Value: word, Label: currency})
}

// checksumHolds verifies a Base58Check address: 21 bytes, then four of their double SHA-256.
func checksumHolds(address string) bool {
	value, base := new(big.Int), big.NewInt(int64(len(base58)))
	for i := range len(address) {
		value.Mul(value, base).Add(value, big.NewInt(int64(strings.IndexByte(base58, address[i]))))
	}
	var decoded [25]byte
	if value.BitLen() > 8*len(decoded) {
		return false
	}
	value.FillBytes(decoded[:])
	sum := sha256.Sum256(decoded[:21])
	sum = sha256.Sum256(sum[:])
	return bytes.Equal(sum[:4], decoded[21:])
}
