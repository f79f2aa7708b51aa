package inert

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// Defang rewrites the addresses in a text so that nothing turns them into links. It drops hidden characters, which could disguise one.
func Defang(text string) string { return DefangParts(text, nil)[0] }

// DefangParts defangs a text and cuts it at ascending offsets, into one part more than there are cuts.
// A cut inside an address moves to its end, as neither half alone would be seen as one.
func DefangParts(text string, cuts []int) []string { return defangParts(text, cuts, nil) }

func defangParts(text string, cuts []int, versions []string) []string {
	var addresses []scan.Match
	if mayHoldAddress(text) {
		addresses = slices.DeleteFunc(scan.Text(text), func(m scan.Match) bool {
			return m.Kind == scan.IPv4 && slices.Contains(versions, text[m.Start:m.End])
		})
	}
	parts, done := make([]string, len(cuts)+1), 0
	for i := range parts {
		end := len(text)
		if i < len(cuts) {
			end = cuts[i]
		}
		var b strings.Builder
		for ; len(addresses) > 0 && addresses[0].Start < end; addresses = addresses[1:] {
			if m := addresses[0]; m.Host != "" && m.Start >= done && m.Doubt != scan.DoubtVersion {
				b.WriteString(text[done:m.Start])
				b.WriteString(Address(visible(text[m.Start:m.End])))
				done = m.End
			}
		}
		end = max(end, done)
		// A link that is too damaged to be an observable may still be clickable.
		parts[i], done = defangSchemes(visible(b.String()+text[done:end])), end
	}
	return parts
}

// mayHoldAddress spares most sentences the scan. A live address has a bare dot or colon inside it.
func mayHoldAddress(text string) bool {
	for i := 1; i < len(text); i++ {
		if (text[i-1] == '.' || text[i-1] == ':') && text[i] != ' ' && text[i] != ']' {
			return true
		}
	}
	return false
}

func defangSchemes(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	parts := strings.Split(text, "://")
	for i, part := range parts[:len(parts)-1] {
		for _, scheme := range []string{"http", "https", "ftp", "ftps"} {
			if start := len(part) - len(scheme); start >= 0 && strings.EqualFold(part[start:], scheme) {
				parts[i] = part[:start] + strings.ReplaceAll(scheme, "t", "x")
			}
		}
	}
	return strings.Join(parts, "://")
}

// Address defangs one address, domain, URL or email. What is defanged already stays so.
func Address(value string) string {
	scheme, rest, hasScheme := strings.Cut(value, "://")
	if !hasScheme || strings.ContainsAny(scheme, "./") {
		scheme, rest = "", value
	} else {
		scheme = defangSchemes(strings.ToLower(scheme) + "://")
	}
	host, path, hasPath := strings.Cut(rest, "/")
	if !strings.Contains(host, ".") {
		host = bracket(host, ":", 1)
	}
	host = bracket(strings.ReplaceAll(strings.ReplaceAll(host, "(.)", "."), "{.}", "."), ".", -1)
	if hasPath {
		host += "/" + bracket(path, "://", -1)
	}
	return scheme + host
}

// Value returns an observable's value as one defanged line.
func Value(o *intel.Observable) string {
	switch o.Kind {
	case intel.IPv4, intel.IPv6, intel.DomainName, intel.URL, intel.Email:
		return Line(Address(o.Value))
	default:
		return Safe(o.Value)
	}
}

// bracket puts the first n marks, or all for -1, in one pair of brackets each.
func bracket(text, mark string, n int) string {
	return strings.Replace(strings.Replace(text, "["+mark+"]", mark, n), mark, "["+mark+"]", n)
}
