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
	if v, ok := cleared(it); ok {
		return v
	}
	if v, ok := marked(it); ok {
		return v
	}
	if v := j.live(it); v.role == intel.RoleAttacker {
		return v
	}
	// Reports have little cause to print a public address that is not the attacker's.
	return decide(intel.RoleAttacker, 0.5, "public-address", "a public address that the text does not clear")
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
	if m := it.first(func(m *mention) bool { return calls(m.words().justBefore, compromisedCues) }); m != nil && it.first((*mention).listed) == nil {
		return decide(intel.RoleService, 0.7, "compromised-site", "a legitimate site that the attacker compromised").at(m)
	}
	if v, ok := marked(it); ok {
		return v
	}
	if j.hostile[it.value] {
		return decide(intel.RoleAttacker, 0.75, "host-of-url", "the host of one of the attacker's URLs")
	}
	return j.live(it)
}

func (j *judge) url(it *item) verdict {
	v := j.judgeURL(it)
	if v.role == intel.RoleAttacker && it.first(func(m *mention) bool { return m.says(compromisedCues) }) == nil {
		j.hostile[it.mentions[0].Host] = true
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
	if standing == catalog.Reference || standing == catalog.Utility || standing != catalog.Unlisted && (path == "" || isCommonEndpoint(host, path)) {
		return j.wellKnown(it, standing)
	}
	if v, ok := cleared(it); ok {
		return v
	}
	if v, ok := marked(it); ok {
		if standing == catalog.Popular && !v.from.listed() && !v.from.says(attackCues) {
			return j.wellKnown(it, standing)
		}
		return v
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
	if v, ok := marked(it); ok {
		return v
	}
	return j.live(it)
}

// live judges a value that the author neither defanged nor cleared.
func (j *judge) live(it *item) verdict {
	cited := func(m *mention) bool {
		return m.section == outline.References || m.section == outline.Boilerplate || isFootnote(m) ||
			m.words().justBefore.Has(citationCues) && !callsHostile(m)
	}
	isLink := it.kind == intel.URL && !isAddress(it.mentions[0].Host)
	if m := it.first(func(m *mention) bool { return m.listed() && !cited(m) }); m != nil && (!j.defangs || !isLink && m.alone() || it.kind != intel.DomainName && !isLink) {
		return decide(intel.RoleAttacker, 0.85, "listed", "listed among the report's indicators").at(m)
	}
	if m := it.first(callsHostile); m != nil {
		return decide(intel.RoleAttacker, 0.8, "called-hostile", "the text calls it the attacker's").at(m)
	}
	inCode := func(m *mention) bool { return j.doc.Blocks[m.block].Kind == intel.Code }
	if m := it.first(func(m *mention) bool {
		return !cited(m) && m.section != outline.Advice && (!j.defangs || inCode(m) || isAddress(m.Host)) && m.says(attackCues)
	}); m != nil {
		return decide(intel.RoleAttacker, 0.65, "attack-context", "stands in a description of the attack").at(m)
	}
	if m := it.first(cited); m != nil {
		return decide(intel.RoleCitation, 0.8, "cited", "a reference for the reader").at(m)
	}
	switch {
	case j.bareList:
		return decide(intel.RoleAttacker, 0.6, "bare-list", "an entry in a bare list of values").at(it.mentions[0])
	case isLink:
		return decide(intel.RoleCitation, 0.6, "live-link", "a live link that nothing ties to the attack")
	}
	return decide(intel.RoleUnknown, 0.5, "no-context", "nothing in the text says whose it is")
}

func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

// isFootnote reports whether a link follows a number in brackets at the start of its line.
func isFootnote(m *mention) bool {
	before := m.in.Doc.Text[max(0, m.Start-8):m.Start]
	before = strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	return strings.HasPrefix(before, "[") && strings.Trim(before, "[]0123456789") == ""
}

// standing says what a host is, counting the report's own site. A customer's subdomain on a hosting service is unlisted.
func (j *judge) standing(host string) catalog.Standing {
	if isAddress(host) {
		return catalog.Unlisted
	}
	standing, listed := j.catalog.Host(host)
	suffix, icann := publicsuffix.PublicSuffix(host)
	rented := !icann && strings.Contains(suffix, ".") && len(suffix) >= len(listed) && standing != catalog.Shared
	switch {
	case standing == catalog.Unlisted && j.ownDomain != "" && strings.HasSuffix("."+host, "."+j.ownDomain):
		return catalog.Reference
	case suffix == host:
		return catalog.Shared
	case standing == catalog.Hosting && j.isServiceHost(host):
		return catalog.Shared
	case standing == catalog.Hosting || rented:
		return catalog.Unlisted
	}
	return standing
}
