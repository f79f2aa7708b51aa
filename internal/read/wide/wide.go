// Package wide tells UTF-16 by a file's first bytes, as not all that Windows' tools save so has a byte-order mark.
package wide

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder returns one for a file that starts with these bytes, or nil if that is not UTF-16.
func Decoder(head []byte) transform.Transformer {
	switch {
	case len(head) < 2:
	case head[0] == 0 || string(head[:2]) == "\xfe\xff":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	case head[1] == 0 || string(head[:2]) == "\xff\xfe":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	}
	return nil
}
