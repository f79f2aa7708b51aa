package verdict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// A host is what, besides its software, decides whether an asset is affected.
type host struct {
	// key is the same for hosts that are alike.
	key          string
	distribution vuln.Ecosystem
	platforms    []string
	settings     map[string]bool
}

func hostOf(a *estate.Asset) host {
	h := host{settings: map[string]bool{}}
	for _, platform := range a.Platforms {
		// Nessus says "Linux Kernel 5.15 on Ubuntu 22.04".
		for part := range strings.SplitSeq(platform, " on ") {
			h.platforms = append(h.platforms, vuln.PlatformName(part))
			if e, _ := vuln.ParseEcosystem(part); e.Packaging != "" && h.distribution.Release == "" {
				h.distribution = e
			}
		}
	}
	for name, on := range a.Settings {
		// Of two spellings that disagree, the worse holds.
		h.settings[vuln.PartName(name)] = on || h.settings[vuln.PartName(name)]
	}
	if len(h.platforms)+len(h.settings) > 0 {
		h.key = fmt.Sprintf("%q%v", h.platforms, h.settings)
	}
	return h
}

// apply weighs the platform and settings that a CVE needs.
func (h *host) apply(c candidate, id *identity) ruling {
	// An advisory says that a package is affected, whatever a model reads into its description. Only the user's word counts against that.
	isBinding := func(field vuln.Field) bool { return id.packages == nil || c.Basis[field] != vuln.Inferred }
	r, needed := c.ruling, strings.Join(estate.Distinct(slices.Clone(c.platforms)), " or ")
	switch fits, known := h.runsOn(c.platforms, id); {
	case fits:
	case known && c.Basis[vuln.FieldPlatforms] != vuln.Inferred:
		return ruling{status: exposure.NotAffected, why: "It applies only on " + needed + "."}
	case known:
		r = r.but("by its description it applies only on " + needed)
	case isBinding(vuln.FieldPlatforms):
		r = r.but("it applies only on " + needed + ", which the asset is not known to be")
	}
	for _, name := range c.Settings {
		switch on, stated := h.settings[vuln.PartName(name)]; {
		case stated && !on && c.Basis[vuln.FieldAffected] != vuln.Inferred:
			return ruling{status: exposure.NotAffected, why: "It needs the setting " + name + ", which is off."}
		case !stated && isBinding(vuln.FieldSettings):
			r = r.but("it needs the setting " + name + ", which nobody has stated")
		}
	}
	return r
}

// runsOn reports whether the host is one of some platforms, and if not, whether it is known to be none of them.
func (h *host) runsOn(platforms []string, id *identity) (fits, known bool) {
	if len(platforms) == 0 {
		return true, true
	}
	var systems, architectures []string
	for _, name := range h.platforms {
		systems, architectures = append(systems, systemOf(name)), append(architectures, architectureOf(name))
	}
	if id.ecosystem.Packaging != "" {
		systems = append(systems, "linux")
	}
	known = strings.Join(systems, "") != ""
	own := nameOf(id.Vendor, id.Name).product
	for _, platform := range platforms {
		name := vuln.PlatformName(platform)
		system, architecture := systemOf(name), architectureOf(name)
		switch {
		case slices.ContainsFunc(h.platforms, func(has string) bool { return strings.HasPrefix(has+" ", name+" ") }),
			name == system && slices.Contains(systems, system),
			// NVD has firmware run on the device of the same name.
			nameOf("", name).product == own,
			// Records list every architecture for which there is a build, and inventories seldom give one.
			system == "" && architecture != "" && (strings.Join(architectures, "") == "" || slices.Contains(architectures, architecture)):
			return true, true
		case system == "" || slices.Contains(systems, system):
			known = false
		}
	}
	return false, known
}

// systemOf returns the family of a platform, as [vuln.PlatformName] spells both, or "".
func systemOf(platform string) string {
	if e, _ := vuln.ParseEcosystem(platform); e.Packaging != "" {
		return "linux"
	}
	words := " " + platform + " "
	if strings.Contains(words, " mac os ") || strings.Contains(words, " os x ") {
		return "macos"
	}
	for _, system := range []string{"windows", "android", "linux", "macos", "freebsd", "openbsd", "solaris", "aix"} {
		if strings.Contains(words, " "+system+" ") {
			return system
		}
	}
	return ""
}

func architectureOf(platform string) string {
	switch platform {
	case "x64", "64 bit":
		return "x64"
	case "x86", "32 bit", "i386", "i686":
		return "x86"
	case "arm64", "arm":
		return "arm"
	}
	return ""
}
