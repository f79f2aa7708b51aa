package scan

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	maxHost  = 253
	maxLabel = 63
)

// hostEnd returns the end of the dotted name that starts at i. A hyphen at the
// end of a line is taken as part of it, since domains are wrapped at their hyphens.
func (s *scanner) hostEnd(i int) int {
	end := i
	for limit := min(len(s.text), i+2*maxHost); i < limit; {
		c := s.text[i]
		switch {
		case isAlnum(c):
			i++
			end = i
		case c == '-' && i == end && s.nextLine(i+1) > 0:
			i = s.nextLine(i + 1)
		case c == '-' || c == '_' || c == '.' && s.at(i+1) != '.':
			i++
		case c >= utf8.RuneSelf && s.letterSize(i) > 0:
			i += s.letterSize(i)
			end = i
		default:
			return end
		}
	}
	return end
}

// canonicalDomain returns a name in lower-case ASCII, if it can be a domain.
// Suffixes outside the DNS count only when the author marked the name as an address.
func canonicalDomain(name string, marked bool) (string, bool) {
	name = strings.ToLower(name)
	if some(name, func(c byte) bool { return c >= utf8.RuneSelf }) {
		var err error
		if name, err = idna.Lookup.ToASCII(name); err != nil {
			return "", false
		}
	}
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || len(name) > maxHost {
		return "", false
	}
	for label := range strings.SplitSeq(name, ".") {
		if label == "" || len(label) > maxLabel || label[0] == '-' || label[len(label)-1] == '-' {
			return "", false
		}
	}
	tld := name[dot+1:]
	// The list has rules for .za and the like only below their top level, hence the label in front.
	if _, icann := publicsuffix.PublicSuffix("mil." + tld); icann {
		return name, true
	}
	return name, marked && prose.Among(tld, "bit bazar coin emc lib i2p eth loki example test invalid local")
}

// canonicalIPv4 accepts leading zeros, which old logs pad with.
func canonicalIPv4(text string) (string, bool) {
	var octets [4]byte
	n := 0
	for part := range strings.SplitSeq(text, ".") {
		value, ok := number(part, 3)
		if !ok || value > 255 || n == len(octets) {
			return "", false
		}
		octets[n] = byte(value)
		n++
	}
	return netip.AddrFrom4(octets).String(), n == len(octets)
}

func number(text string, maxDigits int) (int, bool) {
	if len(text) > maxDigits || !all(text, isDigit) {
		return 0, false
	}
	value := 0
	for i := range len(text) {
		value = value*10 + int(text[i]-'0')
	}
	return value, true
}

// hostAt reads the domain or IPv4 address at i. It drops trailing labels that
// spoil it, as when a sentence follows with no space: "evil.com.The next".
func (s *scanner) hostAt(i int, marked bool) (host string, end int) {
	end = s.hostEnd(i)
	for range 2 {
		name := unwrapped(s.text[i:end])
		dot := strings.LastIndexByte(name, '.')
		if address, ok := canonicalIPv4(name); ok {
			return address, end
		}
		if dot < 0 {
			break
		}
		startsSentence := isCapitalised(name[dot+1:]) && strings.Contains(name[:dot], ".") && !some(name[:dot], isUpper)
		if domain, ok := canonicalDomain(name, marked); ok && !startsSentence {
			return domain, end
		}
		if !startsSentence {
			break
		}
		end = i + strings.LastIndexByte(s.text[i:end], '.')
	}
	return "", 0
}

func isCapitalised(word string) bool {
	return len(word) > 1 && isUpper(word[0]) && all(word[1:], isLower)
}
