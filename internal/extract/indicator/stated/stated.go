// Package stated reads a value whose kind is given, as by a STIX bundle or an analyst.
package stated

import (
	"net/netip"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/lazy"
)

// urlStart takes a scheme with any host, or else a host with a dot and perhaps a port.
var urlStart = lazy.Regexp(`^([a-zA-Z][a-zA-Z0-9+-]*://[^/?#]|[^/?#:]+\.[^/?#:]+(:\d+)?([/?#]|$))`)

var hostName = lazy.Regexp(`^([a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9_])?\.)+[a-z][a-z0-9-]{1,62}$`)

// As gives a value the form that it has in any other report, refanged if it was not. It refuses what does not fit its kind.
func As(kind intel.ObservableKind, value string) (intel.Observable, bool) {
	const longest = 4096
	if value = inert.Line(value); kind == "" || value == "" || len(value) > longest {
		return intel.Observable{}, false
	}
	o := intel.Observable{Kind: kind, Value: value}
	var whole scan.Match
	// Some values count only beside a word for their kind.
	if matches := scan.Text(string(kind) + " " + value); len(matches) > 0 && matches[0].Len() >= len(strings.TrimSuffix(value, ".")) {
		whole = matches[0]
	}
	shapes := map[scan.Kind]intel.ObservableKind{
		scan.IPv4: intel.DomainName, scan.IPv6: intel.DomainName, scan.Domain: intel.DomainName,
		scan.URL: intel.URL, scan.Email: intel.Email, scan.RegistryKey: intel.RegistryKey, scan.Wallet: intel.Wallet,
	}
	if shapes[whole.Kind] == kind {
		o.Value = whole.Value
	}
	switch kind {
	case intel.DomainName:
		o.Value = strings.ToLower(o.Value)
		prefix, ok := AddressOf(o.Value)
		if !ok {
			return o, hostName().MatchString(o.Value)
		}
		if o.Kind, o.Value = intel.IPv6, prefix.Masked().String(); prefix.Addr().Is4() {
			o.Kind = intel.IPv4
		}
		if prefix.IsSingleIP() {
			o.Value = prefix.Addr().String()
		}
	case intel.URL:
		o.Value = strings.ReplaceAll(o.Value, " ", "%20")
		return o, urlStart().MatchString(o.Value)
	case intel.Email:
		mailbox, host, _ := strings.Cut(o.Value, "@")
		return o, mailbox != "" && strings.Contains(host, ".") && !strings.Contains(host, "@") && !strings.Contains(o.Value, " ")
	case intel.RegistryKey:
		// STIX demands that the hive be spelt out, also in a key that no report could delimit.
		hive, _, _ := strings.Cut(o.Value, `\`)
		if matches := scan.Text(hive + `\key`); len(matches) == 1 && matches[0].Kind == scan.RegistryKey && matches[0].Start == 0 {
			o.Value = strings.TrimSuffix(matches[0].Value, `\key`) + o.Value[len(hive):]
		}
	case intel.Wallet:
		o.Currency = whole.Label
		return o, whole.Kind == scan.Wallet
	}
	return o, true
}

// AddressOf reads an IP address or range.
func AddressOf(value string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(value); err == nil {
		return netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen()), true
	}
	prefix, err := netip.ParsePrefix(value)
	return prefix, err == nil
}

// SplitPath returns a path's folder and file name. The name is empty if the path is a folder's.
func SplitPath(path string) (directory, name string) {
	i := strings.LastIndexAny(path, `\/`)
	directory, name = path[:max(i, 0)], path[i+1:]
	// Windows files have extensions; Unix programs have none.
	if i >= 0 && path[i] == '\\' && strings.LastIndexByte(name, '.') <= 0 {
		return path, ""
	}
	return directory, name
}
