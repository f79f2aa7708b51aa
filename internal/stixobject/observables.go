package stixobject

import (
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// TypeOf returns an observable's STIX type, and the property that holds its value.
func TypeOf(kind intel.ObservableKind) (stixType, property string) {
	switch kind {
	case intel.IPv4, intel.IPv6, intel.Email:
		return string(kind) + "-addr", "value"
	case intel.DomainName:
		return "domain-name", "value"
	case intel.RegistryKey:
		return "windows-registry-key", "key"
	case intel.Directory:
		return "directory", "path"
	case intel.Mutex, intel.File:
		return string(kind), "name"
	case intel.Wallet:
		// STIX has no wallet. A custom type would fail strict parsers, and a wallet is an account.
		return "user-account", "user_id"
	case intel.Certificate:
		return "x509-certificate", ""
	default:
		return string(kind), "value"
	}
}

// ValueOf returns an observable's value in the form that STIX asks for.
func ValueOf(o intel.Observable) string {
	if o.Kind == intel.URL {
		return URI(o.Value)
	}
	return o.Value
}

// URI makes a URL valid by RFC 3986: it needs a scheme, and escapes for what a browser would escape.
func URI(url string) string {
	if scheme, _, ok := strings.Cut(url, "://"); !ok || strings.ContainsAny(scheme, "./") {
		url = "http://" + url
	}
	const hex = "0123456789ABCDEF"
	var b strings.Builder
	b.Grow(len(url))
	slashes, fragment := 0, false
	for i := range len(url) {
		c := url[i]
		escaped := c == '%' && i+2 < len(url) && strings.Trim(strings.ToUpper(url[i+1:i+3]), hex) == ""
		if c < ' ' || c > '~' || c == '%' && !escaped || (c == '[' || c == ']') && slashes > 2 || c == '#' && fragment || strings.IndexByte(" \"<>\\^`{|}", c) >= 0 {
			b.Write([]byte{'%', hex[c>>4], hex[c&15]})
			continue
		}
		if fragment = fragment || c == '#'; c == '/' || c == '?' || c == '#' {
			slashes++
		}
		b.WriteByte(c)
	}
	return b.String()
}

// isHostname reports whether STIX's schema takes a name as a domain-name object.
// The DNS also resolves names with underscores or emoji, and attackers use them.
func isHostname(name string) bool {
	if !strings.Contains(name, "_") && !strings.Contains(name, "--") {
		return true
	}
	decoded, err := idna.Registration.ToUnicode(name)
	return err == nil && !strings.ContainsFunc(decoded, func(r rune) bool { return unicode.IsSymbol(r) || r > unicode.MaxASCII && unicode.IsPunct(r) })
}

// AddObservable returns the object's id, or "" for a value that no object can hold.
func (b *Bundle) AddObservable(o intel.Observable) string {
	if o.Kind == intel.DomainName && !isHostname(o.Value) {
		return ""
	}
	stixType, property := TypeOf(o.Kind)
	c := Common{Type: stixType, SpecVersion: specVersion, Markings: b.markings}
	if o.File != nil {
		return b.addFile(c, &o)
	}
	value := ValueOf(o)
	// All the properties of these types contribute to their ids.
	properties := func(w *jsonstream.Writer) {
		w.Text("account_type", o.Currency)
		w.Text(property, value)
	}
	c.ID = b.observableID(stixType, properties)
	return b.Stream(c, b.standing(&o), properties)
}
