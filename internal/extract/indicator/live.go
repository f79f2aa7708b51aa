package indicator

import (
	"net/netip"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
)

// live judges an address that the author neither defanged nor cleared.
func (j *judge) live(it *item) verdict {
	numeric := isAddress(it.mentions[0].Host)
	isLink := it.kind == intel.URL && !numeric
	// An author who defangs leaves links and names live because they are harmless, or forgets one in a list.
	if m := it.first(func(m *mention) bool {
		return m.listed() && !isCited(m) && (numeric || !m.inSentence() || m.says(attackCues+"|connection*")) && (!j.defangs || numeric || it.kind == intel.Email || !isLink && m.alone())
	}); m != nil {
		return decide(intel.RoleAttacker, 0.85, "listed", "listed among the report's indicators").at(m)
	}
	if m := it.first(callsHostile); m != nil {
		return decide(intel.RoleAttacker, 0.8, "called-hostile", "the text calls it the attacker's").at(m)
	}
	if m := it.first(func(m *mention) bool { return !isLink && m.alone() && m.run > 1 && !isCited(m) && inHostileList(m) }); m != nil {
		return decide(intel.RoleAttacker, 0.75, "hostile-list", "an entry in a list of the attacker's addresses").at(m)
	}
	open := func(m *mention) bool {
		trusted := !j.defangs || numeric || j.doc.Blocks[m.block].Kind == intel.Code
		return trusted && m.section != outline.Advice && m.section != outline.Detections && !isCited(m) && !amongTargets(m)
	}
	if m := it.first(func(m *mention) bool { return open(m) && m.says(attackCues) }); m != nil {
		return decide(intel.RoleAttacker, 0.65, "attack-context", "stands in a description of the attack").at(m)
	}
	if m := it.first(func(m *mention) bool { return open(m) && (j.bareList || m.run >= minList && !isLink) }); m != nil {
		return decide(intel.RoleAttacker, 0.6, "bare-list", "an entry in a bare list of values").at(m)
	}
	if m := it.first(isCited); m != nil {
		return decide(intel.RoleCitation, 0.8, "cited", "a reference for the reader").at(m)
	}
	if isLink && it.first(amongTargets) == nil {
		return decide(intel.RoleCitation, 0.6, "live-link", "a live link that nothing ties to the attack")
	}
	return unknown()
}

// inHostileList goes by the line that introduces the list, or by the defanging of the entry above.
func inHostileList(m *mention) bool {
	follows := m.previous != nil && m.previous.Defanged && m.previous.Kind == m.Kind && strings.TrimSpace(m.lead()) == ""
	return (follows || m.firmLabel().Has(hostileNames+"|infrastructure")) && !amongTargets(m)
}

func unknown() verdict {
	return decide(intel.RoleUnknown, 0.5, "no-context", "nothing in the text says whose it is")
}

// amongTargets reports whether a value is one of the sites that malware attacks, watches for or blocks.
func amongTargets(m *mention) bool {
	w := m.words()
	return (w.label.Has(targetListCues) || w.before.Has(targetListCues)) && !w.label.Has(hostileNames) && !w.before.Has(hostileNames+"|from|via")
}

func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}
