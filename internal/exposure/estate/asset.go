package estate

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
)

// An Asset is a host, container image or application.
type Asset struct {
	Name string
	// Addresses are its other names: IP addresses and host names.
	Addresses []string
	// Zones holds at least one. With several, whoever runs code on it stands in each.
	Zones []string
	// HasUsers says that people on it can be brought to open, click or visit something. Unattended says that an inventory denies it.
	HasUsers, Unattended bool
	// Weight is how much an inventory says that it matters, as for a [Goal], or 0.
	Weight   int
	Software []exposure.Software
	// Platforms are its system and hardware, in any spelling: "Windows", "Ubuntu 22.04", "arm64".
	Platforms []string
	// Settings are those known to be on or off.
	Settings map[string]bool
	Findings []*Finding

	// Package verdict fills in the rest. Assets that are alike share these slices, so copy one to change it.

	// Flaws are the CVEs that affect it or may. For those that do not, see [Asset.NotAffected].
	Flaws []Flaw
	// Cleared has a list for each piece of software, as one for each asset would outgrow all else.
	Cleared   [][]*exposure.Verdict
	Unchecked []*exposure.Unchecked
}

// NotAffected yields the verdicts that clear the asset's software of a CVE. The stored CVEs do not overrule a scanner.
func (a *Asset) NotAffected() iter.Seq[*exposure.Verdict] {
	return func(yield func(*exposure.Verdict) bool) {
		reported := map[string]bool{}
		for _, f := range a.Flaws {
			if f.ReportedBy != "" {
				reported[f.CVE] = true
			}
		}
		for _, list := range a.Cleared {
			for _, v := range list {
				if v.ReportedBy != "" {
					reported[v.CVE] = true
				} else if reported[v.CVE] {
					continue
				}
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Absorb adds what another file says of the same asset, whose name becomes an address. Of two settings, the other's holds.
func (a *Asset) Absorb(other *Asset) {
	a.Addresses = slices.DeleteFunc(union(a.Addresses, append([]string{other.Name}, other.Addresses...)), func(address string) bool {
		return address == "" || strings.EqualFold(address, a.Name)
	})
	a.Zones, a.Platforms = union(a.Zones, other.Zones), union(a.Platforms, other.Platforms)
	a.Software, a.Findings = union(a.Software, other.Software), union(a.Findings, other.Findings)
	a.HasUsers, a.Unattended, a.Weight = a.HasUsers || other.HasUsers, a.Unattended || other.Unattended, max(a.Weight, other.Weight)
	if len(other.Settings) > 0 {
		settings := map[string]bool{}
		maps.Copy(settings, a.Settings)
		maps.Copy(settings, other.Settings)
		a.Settings = settings
	}
}

// union leaves both lists as they are, as other assets may share them.
func union[T comparable](first, second []T) []T {
	if len(second) == 0 {
		return slices.Clone(first)
	}
	return Distinct(slices.Concat(first, second))
}

// Distinct drops the repeats from a list, in place.
func Distinct[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
