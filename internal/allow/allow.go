// Package allow holds a user's allow-list: the values that must never be taken for indicators.
package allow

import (
	"errors"
	"slices"
	"strings"

	"go4.org/netipx"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// method names the rule in the findings that the list sets aside.
const method = "allow-list"

// The reasons for setting a finding aside. They name no entry, as results are passed on to others.
const (
	reasonListed  = "on your allow-list"
	reasonOverlap = "a range that holds addresses on your allow-list"
)

// A Builder gathers entries. The zero value is ready for use.
type Builder struct {
	values map[string]bool
	ranges netipx.IPSetBuilder
}

// Add takes a domain, address, range, hash, email or URL, defanged or not. Its errors do not repeat the entry.
func (b *Builder) Add(entry string) error {
	entry = strings.TrimSpace(scan.Refang(entry))
	if r, isRange, err := parseRange(entry); isRange {
		if err == nil {
			b.ranges.AddRange(r)
		}
		return err
	}
	// Other tools' lists mark in these ways that subdomains count, as they always do here.
	entry = strings.TrimSuffix(strings.TrimLeft(entry, "*.@"), "/*")
	m, ok := scan.Typed(entry)
	switch {
	case strings.ContainsAny(entry, " \t"):
		return errors.New("holds a space; write one value a line, and start a comment with #")
	case strings.Contains(entry, "*"):
		return errors.New("has a * inside it; a domain covers its subdomains, and a URL the paths below it")
	case !ok && entry != "" && strings.Trim(entry, "0123456789abcdefABCDEF") == "":
		return errors.New("is no whole hash: one has 32, 40, 64 or 128 digits")
	case !ok:
		return errors.New("is no domain, address, range, hash, email or URL")
	}
	if b.values == nil {
		b.values = map[string]bool{}
	}
	if m.Kind == scan.URL {
		// A site's bare address, as a browser copies it, means the site.
		if m.Value = parseLink(m).String(); m.Value == m.Host+"/" {
			return b.Add(m.Host)
		}
	}
	b.values[m.Value] = true
	return nil
}

// List returns the entries, ready for searching. The Builder must not be used again.
func (b *Builder) List() List {
	set, _ := b.ranges.IPSet() // It fails only on a range that parseRange refuses.
	return List{b.values, set.Ranges()}
}

// A List is safe for concurrent use. The zero value allows nothing.
type List struct {
	// values holds domains, hashes, emails and links, whose shapes keep them apart.
	values map[string]bool
	// ranges is in order, and none of them touch.
	ranges []netipx.IPRange
}

// SetAside gives an observable the verdict for a [List.Reason].
func SetAside(o *intel.Observable, reason string) {
	o.SetAside, o.Why, o.Method, o.Confidence, o.Role, o.Indicator = reason, reason, method, 1, intel.RoleBenign, false
}

// Reason says why the list covers a value, or is empty if it does not.
func (l List) Reason(kind intel.ObservableKind, value string, file *intel.FileDetails) string {
	if len(l.values)+len(l.ranges) == 0 {
		return ""
	}
	covered := false
	switch kind {
	case intel.IPv4, intel.IPv6:
		return l.rangeReason(value)
	case intel.DomainName, intel.Email, intel.URL:
		m, ok := scan.Typed(value)
		covered = ok && (l.hasHost(m.Host) || m.Kind == scan.Email && l.values[m.Value] ||
			m.Kind == scan.URL && slices.ContainsFunc(parseLink(m).enclosing(), func(link string) bool { return l.values[link] }))
	case intel.File, intel.Certificate:
		if file != nil {
			for _, hash := range file.Hashes {
				covered = covered || l.values[strings.ToLower(hash)]
			}
		}
	default:
	}
	if covered {
		return reasonListed
	}
	return ""
}

func (l List) hasHost(host string) bool {
	if l.rangeReason(host) != "" {
		return true
	}
	for strings.Contains(host, ".") {
		if l.values[host] {
			return true
		}
		_, host, _ = strings.Cut(host, ".")
	}
	return false
}
