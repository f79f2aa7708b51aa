package stiximport

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/stated"
	"github.com/dossier-cti/dossier/internal/stixobject"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

// verdict returns whose a value in a pattern is, and why it must not be blocked, if so.
func (m *importer) verdict(n *node, o intel.Observable, alone bool) (intel.Role, string) {
	host, isWhole := hostOf(o)
	prefix, isAddress := stated.AddressOf(host)
	switch until := timeOf(n.ValidUntil); {
	case slices.Contains(n.IndicatorTypes, "benign") || slices.Contains(n.Labels, "benign"):
		return intel.RoleBenign, "the bundle calls it benign"
	case n.Revoked:
		return intel.RoleUnknown, "its indicator was revoked"
	case slices.Contains(n.Labels, `misp:to_ids="False"`):
		return intel.RoleUnknown, "the bundle says that it is not for detection"
	case !alone:
		return intel.RoleUnknown, "it is only one part of an indicator's pattern"
	case o.File != nil && len(o.File.Hashes) > 0 && !slices.ContainsFunc(intel.FileHashes(), func(kind intel.HashKind) bool { return o.File.Hashes[kind] != "" }):
		return intel.RoleUnknown, "the bundle has an indicator for it, but an imphash or authentihash identifies no file"
	case isWhole && m.isWellKnown(host), o.Kind == intel.File && (m.cat.SystemFile(strings.ToLower(o.Value)) || m.cat.Known(o.Value) != catalog.Unlisted):
		return intel.RoleUnknown, "the bundle has an indicator for it, but it is well known and harmless in itself"
	case isAddress && (prefix.Addr().IsPrivate() || !prefix.Addr().IsGlobalUnicast()):
		return intel.RoleUnknown, "the bundle has an indicator for it, but the internet does not route it"
	case !until.IsZero() && until.Before(m.now):
		return intel.RoleAttacker, "its indicator expired on " + until.Format(time.DateOnly)
	}
	return intel.RoleAttacker, ""
}

// hostOf returns the host that a value names, if any, and whether to block the value is to block all of that.
func hostOf(o intel.Observable) (host string, isWhole bool) {
	switch o.Kind {
	case intel.DomainName, intel.IPv4, intel.IPv6:
		return o.Value, true
	case intel.URL:
		if u, err := url.Parse(stixobject.URI(o.Value)); err == nil {
			return strings.ToLower(u.Hostname()), strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment == ""
		}
	default:
	}
	return "", false
}

// isWellKnown reports whether a host is a listed one itself, or a suffix such as co.uk. A name below either can be the attacker's.
func (m *importer) isWellKnown(host string) bool {
	standing, listed := m.cat.Host(host)
	suffix, _ := publicsuffix.PublicSuffix(host)
	return standing != catalog.Unlisted && listed == strings.TrimPrefix(host, "www.") || m.cat.Known(host) != catalog.Unlisted ||
		suffix == host && strings.Contains(host, ".") && strings.Trim(host, "0123456789./") != ""
}

// isOneFile reports whether alternatives are a sample's hashes of different kinds.
func isOneFile(alternatives []stixparse.Comparison) bool {
	kinds := map[intel.HashKind]bool{"": true}
	for _, c := range alternatives {
		if !describesFile(c) || len(c.Values) != 1 || kinds[hashKind(c.Property)] {
			return false
		}
		kinds[hashKind(c.Property)] = true
	}
	return true
}

// suffices reports whether each of the values found in a conjunction is an indicator without the rest of it.
func suffices(all []stixparse.Comparison, found int) bool {
	// Ports and the like only say more of the same thing.
	all = slices.DeleteFunc(slices.Clone(all), func(c stixparse.Comparison) bool {
		last := c.Property[strings.LastIndexByte(c.Property, '.')+1:]
		return slices.Contains([]string{"type", "dst_port", "src_port", "protocols[*]", "account_type"}, last)
	})
	var hashed, untested, otherDetails bool
	names := 0
	for _, c := range all {
		if c.Type != all[0].Type {
			return false
		} else if c.Property == "value" {
			names++
		}
		hashed = hashed || len(c.Values) > 0 && describesFile(c) && slices.Contains(intel.FileHashes(), hashKind(c.Property))
		untested, otherDetails = untested || len(c.Values) == 0, otherDetails || !describesFile(c)
	}
	switch {
	case len(all) <= 1:
		return true
	case hashed:
		return found == 1
	case all[0].Type == "domain-name":
		// It is one name, with what that resolves to.
		return !untested && names == 1
	}
	return !untested && !otherDetails && found == 1
}
