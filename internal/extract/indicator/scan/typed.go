package scan

import (
	"net/netip"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

// Refang undoes the marks with which a text disarms its addresses, but for those in a URL's scheme.
func Refang(text string) string { return newView(text, nil).text }

// Typed reads a refanged text that is one hash, address, domain, email or URL, as a user types it into
// a list. Nothing is guessed from context, and the value is spelt as [Text] would spell it.
func Typed(text string) (Match, bool) {
	if all(text, isHex) && hashKindOfLength(len(text)) != "" {
		return Match{Kind: Hash, Value: strings.ToLower(text)}, true
	}
	if m, ok := typedHost(text); ok {
		return m, true
	}
	scheme, rest, found := strings.Cut(text, "://")
	if !found || strings.ContainsAny(scheme, "./") {
		scheme, rest = "", text
	} else if scheme, _ = canonicalScheme(strings.ToLower(scheme)); scheme == "" {
		return Match{}, false
	} else {
		scheme += "://"
	}
	end := strings.IndexAny(rest+"/", `/\?#`)
	at := strings.LastIndexByte(rest[:end], '@')
	name, port := rest[at+1:end], ""
	if i := strings.LastIndexByte(name, ':'); i >= 0 && all(name[i+1:], isDigit) {
		name, port = name[:i], name[i:]
	}
	host, ok := typedHost(name)
	if at > 0 && scheme == "" && end == len(rest) {
		return Match{Kind: Email, Value: strings.ToLower(rest[:at+1]) + host.Host, Host: host.Host}, ok
	}
	if name = host.Host; host.Kind == IPv6 {
		name = "[" + name + "]"
	}
	return Match{Kind: URL, Value: scheme + rest[:at+1] + name + port + rest[end:], Host: host.Host}, ok
}

func typedHost(name string) (Match, bool) {
	if address, ok := canonicalIPv4(name); ok {
		return Match{Kind: IPv4, Value: address, Host: address}, true
	}
	if address, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		value := address.WithZone("").String()
		return Match{Kind: IPv6, Value: value, Host: value}, true
	}
	domain, ok := canonicalDomain(strings.TrimSuffix(name, "."), true)
	// Organisations use these inside their own networks.
	ok = ok || prose.Among(domain[strings.LastIndexByte(domain, '.')+1:], "corp home internal intranet lan localdomain private")
	ok = ok && domain != "" && all(domain, func(c byte) bool { return isAlnum(c) || oneOf(c, ".-_") })
	return Match{Kind: Domain, Value: domain, Host: domain}, ok
}
