package read

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"

	"github.com/dossier-cti/dossier/internal/lazy"
)

var metaCharset = lazy.Regexp(`(?i)<meta\s[^<>]*charset\s*=`)

// headBytes is how far into a page its scripts and styles may push the meta tags.
const headBytes = 256 << 10

// marked returns UTF-16 with the byte-order mark that some of Windows' tools leave out, and any other data as it is.
func marked(data []byte) []byte {
	opening := data[:min(len(data), openingBytes)]
	var zeros [2]int
	for i, b := range opening {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// Most characters of a report are Latin, and in each of those the same one of the two bytes is zero.
	switch most := len(opening) * 2 / 5; {
	case bytes.HasPrefix(data, []byte(littleEndian)) || bytes.HasPrefix(data, []byte(bigEndian)):
	case zeros[1] > most && zeros[0] == 0:
		return append([]byte(littleEndian), data...)
	case zeros[0] > most && zeros[1] == 0:
		return append([]byte(bigEndian), data...)
	}
	return data
}

// The byte-order marks of UTF-16.
const littleEndian, bigEndian = "\xff\xfe", "\xfe\xff"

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
		} else if late := metaCharset().FindIndex(data[:min(len(data), headBytes)]); !certain && late != nil {
			encoding, _, _ = charset.DetermineEncoding(data[late[0]:], "")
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
