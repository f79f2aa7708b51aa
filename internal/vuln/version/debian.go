package version

import (
	"cmp"
	"errors"
	"strings"
)

// A debian is a version as dpkg reads it. An advisory lists hundreds, so reading and comparing allocate nothing.
type debian struct{ epoch, upstream, revision string }

func parseDebian(text string) (v debian, err error) {
	v.upstream = text
	if epoch, rest, found := strings.Cut(text, ":"); found {
		if v.epoch, v.upstream = epoch, rest; !isNumber(epoch) || rest == "" || !isDigit(rune(rest[0])) {
			return v, errors.ErrUnsupported
		}
	}
	if at := strings.LastIndexByte(v.upstream, '-'); at >= 0 {
		v.upstream, v.revision = v.upstream[:at], v.upstream[at+1:]
	}
	return v, nil
}

func (a debian) compare(b debian) int {
	return cmp.Or(compareDigits(a.epoch, b.epoch), compareDebian(a.upstream, b.upstream), compareDebian(a.revision, b.revision))
}

// compareDebian takes turns at what is no number, byte by byte, and at a number.
func compareDebian(a, b string) int {
	for a != "" || b != "" {
		x, y := weight(a), weight(b)
		if x != y {
			return cmp.Compare(x, y)
		} else if x != 0 {
			a, b = a[1:], b[1:]
			continue
		}
		restA, restB := strings.TrimLeftFunc(a, isDigit), strings.TrimLeftFunc(b, isDigit)
		if order := compareDigits(a[:len(a)-len(restA)], b[:len(b)-len(restB)]); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return 0
}

// weight ranks a text's first byte: a tilde, then a digit or the end, then letters, then the rest.
func weight(text string) int {
	switch {
	case text == "" || isDigit(rune(text[0])):
		return 0
	case text[0] == '~':
		return -1
	case 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z':
		return int(text[0])
	}
	return int(text[0]) + 256
}
