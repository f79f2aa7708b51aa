package network

import (
	"fmt"
	"net/netip"
	"strings"

	"go4.org/netipx"
)

// A span is the addresses from one to another. A single address is a span too.
type span struct{ first, last netip.Addr }

// parseSpan reads "192.0.2.7", "192.0.2.0/24" or "192.0.2.10-192.0.2.40". A text that does not start as an address gives the zero span.
func parseSpan(text string) (span, error) {
	start, rest := text, ""
	if i := strings.IndexAny(text, "/-"); i >= 0 {
		start, rest = strings.TrimSpace(text[:i]), text[i:]
	}
	first, isAddress := parseAddress(start)
	switch {
	case !isAddress:
		return span{}, nil
	case rest == "":
		return span{first, first}, nil
	case rest[0] == '-':
		if last, ok := parseAddress(strings.TrimSpace(rest[1:])); ok && last.Is4() == first.Is4() && !last.Less(first) {
			return span{first, last}, nil
		}
		return span{}, fmt.Errorf("%q is no range: write both addresses in full, the lower first", text)
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return span{}, fmt.Errorf("%q is no range: a length of up to %d must follow the slash", text, first.BitLen())
	}
	return span{prefix.Masked().Addr(), netipx.PrefixLastIP(prefix)}, nil
}

func parseAddress(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(text)
	return address.Unmap(), err == nil
}

// inside reports whether a span is a part of another, and not all of it.
func (s span) inside(other span) bool {
	return s != other && !s.first.Less(other.first) && !other.last.Less(s.last)
}
