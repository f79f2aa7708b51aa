package indicator

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

func (j *judge) address(it *item) verdict {
	if v, ok := j.specialAddress(it); ok {
		return v
	}
	if m := it.first(calledSinkhole); m != nil {
		return decide(intel.RoleBenign, 0.75, "sinkhole", "a defender's sinkhole").at(m)
	}
	if v, ok := cleared(it); ok {
		return v
	}
	if v, ok := marked(it); ok {
		return v
	}
	if v := j.live(it); v.role == intel.RoleAttacker {
		return v
	}
	// Reports seldom list a public address that is not the attacker's, but their pasted logs hold anyone's.
	if m := it.first(func(m *mention) bool {
		return (it.kind == intel.URL || m.alone() || m.says(addressCues)) && !amongTargets(m)
	}); m != nil {
		return decide(intel.RoleAttacker, 0.5, "public-address", "a public address that the text does not clear").at(m)
	}
	return unknown()
}

// specialAddress judges the addresses that cannot be an attacker's server.
func (j *judge) specialAddress(it *item) (verdict, bool) {
	host := it.mentions[0].Host
	address, err := netip.ParseAddr(host)
	switch {
	case err != nil:
		return verdict{}, false
	case address.IsPrivate() || inRange(address, "100.64.0.0/10"):
		if m := it.first(func(m *mention) bool {
			return m.says("victim*|internal|compromised|infected|lateral*|domain controller")
		}); m != nil {
			return decide(intel.RoleVictim, 0.7, "private-address", "a private address in the victim's network").at(m), true
		}
		return decide(intel.RoleBenign, 0.95, "private-address", "a private address, which means nothing in another network"), true
	case !address.IsGlobalUnicast() || inRange(address, "0.0.0.0/8") || inRange(address, "240.0.0.0/4"):
		return decide(intel.RoleBenign, 0.95, "reserved-address", "a loopback, multicast or reserved address"), true
	case j.catalog.Known(host) == catalog.Utility:
		return decide(intel.RoleBenign, 0.95, "known-host", "a public DNS resolver"), true
	case host == "1.2.3.4" || strings.HasSuffix(it.value, ".0.0"):
		return decide(intel.RoleBenign, 0.7, "placeholder", "reads as a placeholder or a network's number"), true
	}
	return verdict{}, false
}

func inRange(address netip.Addr, prefix string) bool {
	return netip.MustParsePrefix(prefix).Contains(address)
}

func (j *judge) domain(it *item) verdict {
	if standing := j.standing(it.value); standing != catalog.Unlisted {
		// The lists cannot know every service that rents out subdomains.
		tenant := standing == catalog.Popular && !j.isServiceHost(it.value)
		if v, ok := marked(it); ok && tenant && (v.from.listed() || calls(v.from.words().justBefore, hostileNames)) {
			return v
		}
		return j.wellKnown(it, standing)
	}
	if v, ok := cleared(it); ok {
		return v
	}
	if it.first((*mention).listed) == nil {
		if m := it.first(func(m *mention) bool { return calls(m.words().justBefore, compromisedCues) }); m != nil || j.hosts[it.value] == intel.RoleService {
			return decide(intel.RoleService, 0.7, "compromised-site", "a legitimate site that the attacker compromised").at(m)
		}
		if m := it.first(calledService); m != nil && it.first(callsHostile) == nil {
			return decide(intel.RoleService, 0.7, "called-service", "the text calls it a service that anyone can use").at(m)
		}
		if isStates(it.value) && it.first(callsHostile) == nil {
			return decide(intel.RoleUnknown, 0.7, "state-domain", "a government's or university's domain, which no attacker can register")
		}
	}
	if v, ok := marked(it); ok {
		return v
	}
	if j.hosts[it.value] == intel.RoleAttacker {
		return decide(intel.RoleAttacker, 0.75, "host-of-url", "the host of one of the attacker's URLs")
	}
	return j.live(it)
}

// isStates reports whether a host is a government's or university's.
func isStates(host string) bool {
	suffix, _ := publicsuffix.PublicSuffix(host)
	return prose.NewPhrase(suffix).StartsWith(stateSuffixes)
}

func (j *judge) url(it *item) verdict {
	v := j.judgeURL(it)
	if host := it.mentions[0].Host; v.role == intel.RoleAttacker && j.hosts[host] != intel.RoleService {
		j.hosts[host] = intel.RoleAttacker
		// Attackers hide their files among those of the WordPress sites that they break into.
		if strings.Contains(it.value, "/wp-") || it.first(func(m *mention) bool { return m.says("compromised site*|compromised web*|hacked") }) != nil {
			j.hosts[host] = intel.RoleService
		}
	}
	return v
}

func (j *judge) judgeURL(it *item) verdict {
	if v, ok := j.specialAddress(it); ok {
		return v
	}
	host := it.mentions[0].Host
	_, path, _ := strings.Cut(it.value, host)
	path = strings.Trim(path, ":0123456789/")
	standing := j.standing(host)
	if standing != catalog.Unlisted && !mayBeAttackersPage(it, standing, path) {
		return j.wellKnown(it, standing)
	}
	if v, ok := cleared(it); ok {
		return v
	}
	if v, ok := marked(it); ok {
		return v
	}
	if isAddress(host) {
		return j.address(it)
	}
	v := j.live(it)
	// Reports link to popular sites all the time, also from sentences about malware.
	if standing != catalog.Unlisted && v.role == intel.RoleAttacker && !j.bareList && !callsHostile(v.from) &&
		(standing == catalog.Popular || !v.from.listed() && !v.from.words().justBefore.EndsWith("from|to|at")) {
		return decide(intel.RoleCitation, 0.6, "live-link", "a live link to a well-known site")
	}
	return v
}

func callsHostile(m *mention) bool { return calls(m.words().justBefore, hostileNames) }

func (j *judge) email(it *item) verdict {
	host := it.mentions[0].Host
	if j.standing(host) == catalog.Reference {
		return decide(intel.RoleCitation, 0.9, "known-host", "the address of the publisher or another security team")
	}
	if v, ok := cleared(it); ok {
		return v
	}
	local, _, _ := strings.Cut(it.value, "@")
	contact := it.first(func(m *mention) bool {
		return m.section == outline.Boilerplate || m.says("questions|inquiries|enquiries|contact us|our|author") && !m.says("ransom*|attacker*|phish*")
	})
	if contact != nil || prose.NewPhrase(local).Is("abuse|soc|noc|cert|csirt|press|media") && it.first((*mention).listed) == nil {
		return decide(intel.RoleCitation, 0.7, "contact-address", "a contact address").at(contact)
	}
	if m := it.first(func(m *mention) bool { return m.words().before.Has(spoofCues) || isStates(host) && !m.Defanged }); m != nil && it.first((*mention).listed) == nil {
		return decide(intel.RoleUnknown, 0.6, "spoofed-sender", "an address that the attacker may only have forged").at(m)
	}
	if v, ok := marked(it); ok {
		return v
	}
	return j.live(it)
}
