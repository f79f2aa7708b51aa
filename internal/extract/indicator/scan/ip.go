package scan

import (
	"net/netip"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	versionCues prose.Cues = "version|versions|ver|v|build|firmware|release|releases|section|oid|fileversion|productversion|assemblyversion|sdk"
	addressCues prose.Cues = "ip|ips|address*|c2|server*|host*|from|connect*"
)

// ipv4 reads an address, with its prefix length or the URL that it starts.
func (s *scanner) ipv4(i int) int {
	end := s.peek(i, 32, func(c byte) bool { return isDigit(c) || c == '.' })
	digits := strings.TrimRight(s.text[i:end], ".")
	end = i + len(digits)
	if strings.Count(digits, ".") == 4 {
		// tcpdump writes the port as a fifth number; an OID has small ones.
		dot := strings.LastIndexByte(digits, '.')
		if port, ok := number(digits[dot+1:], 5); !ok || port < 256 && !prose.Among(digits[dot+1:], "21 22 25 53 80") {
			return 0
		}
		digits = digits[:dot]
	}
	address, ok := canonicalIPv4(digits)
	if !ok || isAlnum(s.at(end)) || s.at(i-1) == '.' && isDigit(s.at(i-2)) {
		return 0
	}
	// An address may be the first labels of a name: 10.1.2.3.nip.io.
	if host, _ := s.hostAt(i, false); oneOf(s.at(end), ".-") && host != "" && host != address {
		return 0
	}
	m := Match{Kind: IPv4, Value: address, Host: address}
	if _, defanged := s.view.original(i, end); !defanged && s.readsAsVersion(i, end, address) {
		m.Doubt = DoubtVersion
	}
	if next := s.withPrefix(i, end, m); next > 0 {
		return next
	}
	if next := s.bareURL(i, i+len(digits), address, m.Doubt); next > 0 {
		return next
	}
	return s.emit(i, i+len(digits), m)
}

// withPrefix emits a CIDR range if a prefix length follows the address.
func (s *scanner) withPrefix(i, end int, m Match) int {
	bitsEnd := s.peek(end+1, 4, isDigit)
	if s.at(end) != '/' || isAlnum(s.at(bitsEnd)) || oneOf(s.at(bitsEnd), "/._-?") && isAlnum(s.at(bitsEnd+1)) {
		return 0
	}
	prefix, err := netip.ParsePrefix(m.Value + s.text[end:min(bitsEnd, len(s.text))])
	// Shorter prefixes are no attacker's range: "/1" is a URL's path.
	if err != nil || prefix.Bits() < 8 {
		return 0
	}
	if !prefix.IsSingleIP() {
		m.Value = prefix.String()
	}
	return s.emit(i, bitsEnd, m)
}

func (s *scanner) readsAsVersion(i, end int, address string) bool {
	// "Chrome/126.0.0.0", but not "tcp/10.1.2.3".
	if s.at(i-1) == '/' && isLetter(s.at(i-2)) && !s.before(i, 8).EndsWith("tcp|udp|http|https|ip") {
		return true
	}
	if s.at(end) == ':' && isDigit(s.at(end+1)) {
		return false
	}
	before := s.before(i, 48)
	if before.EndsWith(versionCues) || s.listedAfterVersion(i) {
		return true
	}
	if before.EndsWith(addressCues) {
		return false
	}
	// Software seldom counts past 30 in its first two places, nor addresses stay below it in all four.
	octets := netip.MustParseAddr(address).As4()
	small := octets[0] < 30 && octets[1] < 30
	if small && before.Has(versionCues+"|prior to|update*|patch*|upgrad*") {
		return true
	}
	return small && octets[0] != 10 && octets[2] < 20 && octets[3] < 20 && !before.Has(addressCues+"|dns|resolver*|ping")
}

// listedAfterVersion reports whether the value at i goes on a list or range of versions.
func (s *scanner) listedAfterVersion(i int) bool {
	if len(s.matches) == 0 {
		return false
	}
	last := s.matches[len(s.matches)-1]
	here, _ := s.view.original(i, i+1)
	gap := here.Start - last.End
	if last.Doubt != DoubtVersion || gap > len(", and before ") || gap < 0 {
		return false
	}
	words := s.before(i, gap)
	return words.Count() == 0 && !strings.Contains(s.text[max(0, i-gap):i], "\n") || words.Is("through|to|and|or|thru|before")
}

// ipv6 reads a global or local address. Times, MAC addresses, fingerprints and C++ names do not parse or lie outside those ranges.
func (s *scanner) ipv6(i, wordEnd int) int {
	if s.at(wordEnd) != ':' || wordEnd-i != 4 || !isHex(s.text[i]) || s.at(i-1) == ':' && isHex(s.at(i-2)) && !s.before(i, 6).EndsWith("ipv6|c2") {
		return 0
	}
	end := s.peek(i, 46, func(c byte) bool { return isHex(c) || c == ':' })
	if s.text[end-1] == ':' && s.at(end-2) != ':' {
		end--
	}
	address, err := netip.ParseAddr(s.text[i:end])
	if err != nil || isAlnum(s.at(end)) || s.text[i] != '2' && s.text[i] != '3' && !address.IsPrivate() && !address.IsLinkLocalUnicast() {
		return 0
	}
	m := Match{Kind: IPv6, Value: address.String(), Host: address.String()}
	if next := s.withPrefix(i, end, m); next > 0 {
		return next
	}
	return s.emit(i, end, m)
}
