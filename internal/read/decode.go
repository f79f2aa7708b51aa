package read

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
)

// decode returns data as UTF-8, and how many characters were lost on the way.
// A byte-order mark, the Content-Type or a meta tag names the encoding; with
// none of them, what is not UTF-8 is taken for Windows-1252.
func decode(data []byte, contentType string) (text string, lost int, err error) {
	// DetermineEncoding sees only the first kilobyte, and saved pages often
	// keep a declaration that is no longer true.
	if !utf8.Valid(data) {
		encoding, _, certain := charset.DetermineEncoding(data, contentType)
		if !certain && isDamagedUTF8(data) {
			encoding = unicode.UTF8
		}
		decoded, err := encoding.NewDecoder().Bytes(data)
		if err != nil {
			return "", 0, err
		}
		replacement := []byte(string(utf8.RuneError))
		data, lost = decoded, bytes.Count(decoded, replacement)-bytes.Count(data, replacement)
	}
	return strings.TrimPrefix(string(data), "\ufeff"), lost, nil
}

// isDamagedUTF8 keeps one stray byte from garbling every other character.
func isDamagedUTF8(data []byte) bool {
	valid := bytes.ToValidUTF8(data, nil)
	return len(valid)-utf8.RuneCount(valid) >= len(data)-len(valid)
}

// withoutColours drops the escape sequences in a terminal's saved output, whose letters would stick to the next value.
func withoutColours(text string) string {
	parts := strings.Split(text, "\x1b[")
	for i := 1; i < len(parts); i++ {
		if rest := strings.TrimLeft(parts[i], "0123456789;"); strings.HasPrefix(rest, "m") || strings.HasPrefix(rest, "K") {
			parts[i] = rest[1:]
		}
	}
	return strings.Join(parts, "")
}
