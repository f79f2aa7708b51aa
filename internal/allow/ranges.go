package allow

import (
	"errors"
	"net/netip"
	"sort"
	"strconv"
	"strings"

	"go4.org/netipx"

	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// parseRange reads one address, a CIDR range, or two addresses with a dash between them.
func parseRange(text string) (r netipx.IPRange, isRange bool, err error) {
	text = strings.ReplaceAll(text, "–", "-")
	end := strings.IndexAny(text+"/", "/-")
	first, ok := parseAddress(text[:end])
	switch {
	case !ok:
		return r, false, nil
	case end == len(text):
		return netipx.IPRangeFrom(first, first), true, nil
	case text[end] == '-':
		last, ok := parseAddress(text[end+1:])
		if !ok && strings.Trim(text[end+1:], "0123456789. ") != "" {
			return r, false, nil // A host may be named after its address.
		}
		if !ok || last.Less(first) || last.BitLen() != first.BitLen() {
			return r, true, errors.New("is no range: write its first and last address in full, or use the form 192.0.2.0/24")
		}
		return netipx.IPRangeFrom(first, last), true, nil
	}
	length := strings.TrimSpace(text[end+1:])
	if length != "" && strings.Trim(length, "0123456789.") != "" {
		return r, false, nil // It is a URL without a scheme.
	}
	bits, notNumber := strconv.Atoi(length)
	prefix, err := first.Prefix(bits)
	if notNumber != nil || err != nil {
		return r, true, errors.New("is no range: a length of up to " + strconv.Itoa(first.BitLen()) + " must follow the slash")
	}
	return netipx.RangeOfPrefix(prefix), true, nil
}

func parseAddress(text string) (netip.Addr, bool) {
	m, ok := scan.Typed(strings.TrimSpace(text))
	if !ok || m.Kind != scan.IPv4 && m.Kind != scan.IPv6 {
		return netip.Addr{}, false
	}
	return netip.MustParseAddr(m.Value).Unmap(), true
}

// rangeReason also covers a range that only overlaps the list's, since blocking it would block those addresses.
func (l List) rangeReason(value string) string {
	r, isRange, err := parseRange(value)
	i := sort.Search(len(l.ranges), func(i int) bool { return !l.ranges[i].To().Less(r.From()) })
	switch {
	case !isRange || err != nil || i == len(l.ranges) || r.To().Less(l.ranges[i].From()):
		return ""
	case r.From().Less(l.ranges[i].From()) || l.ranges[i].To().Less(r.To()):
		return reasonOverlap
	}
	return reasonListed
}
