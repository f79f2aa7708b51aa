package indicator

import (
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/prose"
)

// cleared returns the verdict for a value that the text calls harmless or the victim's.
// An entry in the list of indicators overrides such words elsewhere, but not its own.
func cleared(it *item) (verdict, bool) {
	if m := it.first(func(m *mention) bool { return m.listed() && !calledBenign(m) && !calledVictims(m) }); m != nil {
		return verdict{}, false
	}
	if m := it.first(calledBenign); m != nil {
		return decide(intel.RoleBenign, 0.75, "called-benign", "the text calls it legitimate").at(m), true
	}
	if m := it.first(calledVictims); m != nil {
		return decide(intel.RoleVictim, 0.7, "called-victim", "the text gives it as a victim's").at(m), true
	}
	if it.first(func(m *mention) bool { return m.Defanged || !m.column().Is(logColumns) }) == nil {
		return decide(intel.RoleUnknown, 0.6, "log-entry", "stands in a log, which names both ends of a connection"), true
	}
	return verdict{}, false
}

func calledBenign(m *mention) bool {
	w := m.words()
	if m.rowSays(benignVerdicts) {
		return true
	}
	if m.says(compromisedCues) {
		return false
	}
	hasBytes := m.Kind == scan.Hash || m.Kind == scan.FileName || m.Kind == scan.Path
	if hasBytes && (w.justBefore.Has(tamperedCues) || w.justAfter.Has(tamperedCues)) && !w.justAfter.StartsWith("clean|benign") {
		return false
	}
	label := m.firmLabel()
	return calls(w.justBefore, benignBefore) || w.justAfter.StartsWith(benignAfter) && !w.justAfter.Has("looking") ||
		label.StartsWith(benignLabels) || label.Has(denialCues) ||
		w.justBefore.Has(denialCues) || w.justAfter.Has(denialCues) || calls(w.justBefore, doubtBefore) ||
		(w.justBefore.Has(probeCues) || w.justAfter.Has(probeCues)) && !m.says(hostileNames)
}

// calledVictims also accepts a value that "and" or a comma joins to a victim's.
func calledVictims(m *mention) bool {
	const maxJoined = 20
	for range maxJoined {
		if m.Host == "" || m.Kind == scan.URL && m.Defanged {
			break
		}
		if givenToVictim(m) || inVictimsList(m) {
			return true
		}
		if !m.joinsPrevious() {
			break
		}
		m = m.previous
	}
	return false
}

// givenToVictim goes by the words just before a value.
func givenToVictim(m *mention) bool {
	w, lead := m.words(), m.lead()
	if m.Kind == scan.Email && (w.justBefore.EndsWith(victimMail) && !w.before.Has(controlCues) || isRecipientHeader(lead)) {
		return true
	}
	// "targeting the ministry's domain X", but not "targeting banks from the domain X".
	if w.justBefore.Has("targeting the|targeted the|targets the") && w.justBefore.EndsWith("domain|site|website|server|portal") &&
		!w.justBefore.Has("from|via|using|with|through|and|"+hostileNames) {
		return true
	}
	// In "it uploads files of the infected host: X", the colon answers the whole sentence.
	if strings.HasSuffix(strings.TrimSpace(lead), ":") && w.justBefore.Count() > 4 {
		return false
	}
	return calls(w.justBefore, victimBefore) || !m.Defanged && calls(w.justBefore, ownBefore)
}

// isRecipientHeader accepts the start of a mail header, up to the address.
func isRecipientHeader(lead string) bool {
	name, rest, _ := strings.Cut(lead[strings.LastIndexByte(lead, '\n')+1:], ":")
	return prose.NewPhrase(name).Is("to|cc|bcc|delivered to") && !strings.Contains(rest, ":") && len(name) < len(lead)
}

// inVictimsList goes by the value's row, its column, or the line that introduces its list.
func inVictimsList(m *mention) bool {
	label := m.firmLabel()
	if m.rowSays(victimVerdicts) || m.column().Is(personColumns) || label.Count() <= 4 && label.StartsWith(victimBefore+"|"+victimLabels) {
		return true
	}
	if m.Kind != scan.Domain || m.listed() {
		return false
	}
	// Malware edits the hosts file to send a bank's customers to its own address.
	if m.run > 1 && m.previous != nil && m.previous.Kind == scan.IPv4 && m.lead() == " " && label.Has(redirectCues) && !label.Has(hostileNames) {
		return true
	}
	return label.Has(victimListCues) && !label.Has(hostileNames+"|"+lookalikeCues)
}

// joinsPrevious reports whether a value goes on from the one before it: "A, B" or "A and its mail server B".
func (m *mention) joinsPrevious() bool {
	if m.previous == nil || m.previous.sentence != m.sentence || strings.ContainsAny(m.lead(), "\t\n(>") {
		return false
	}
	words := m.words().justBefore
	return words.StartsWith("and|or") && calls(words, "and|or") && words.Count() <= 4 || strings.TrimSpace(m.lead()) == ","
}

// calls reports whether words end in a cue, or in a cue and then only words for the kind of thing.
func calls(words prose.Phrase, cues prose.Cues) bool {
	for words.Count() > 0 {
		if words.EndsWith(cues) {
			return true
		}
		if !words.EndsWith(namingWords) {
			break
		}
		words = words.DropLast()
	}
	return false
}

// calledSinkhole goes by the noun, since what is "sinkholed" was the attacker's.
func calledSinkhole(m *mention) bool {
	w := m.words()
	return calls(w.justBefore, "sinkhole") || w.justAfter.StartsWith("a sinkhole|is a sinkhole") || w.justAfter.StartsWith("which is") && w.justAfter.Has("sinkhole")
}

// calledService reports whether the text presents a whole domain, or the list that it is in, as open to all.
func calledService(m *mention) bool {
	const maxJoined = 10
	if suffix, icann := publicsuffix.PublicSuffix(m.Value); !icann || strings.Count(m.Value, ".") > strings.Count(suffix, ".")+1 {
		return false
	}
	after := m.words().justAfter
	for after.StartsWith(describingWords) {
		after = after.DropFirst()
	}
	if after.StartsWith(serviceCues) && !m.words().justAfter.Has(hostileNames) {
		return true
	}
	for range maxJoined {
		before := m.words().justBefore
		if before.Has(hostileNames + "|bulletproof") {
			return false
		}
		if calls(before, serviceCues) || !m.Defanged && before.EndsWith(exampleCues) {
			return true
		}
		if !m.joinsPrevious() {
			break
		}
		m = m.previous
	}
	return false
}
