package indicator

import (
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A verdict is a role, with its grounds.
type verdict struct {
	role       intel.Role
	confidence float64
	rule, why  string
	// from is the mention that decided, if one did.
	from *mention
	// vague marks what is the attacker's but too common a value to detect.
	vague bool
}

func decide(role intel.Role, confidence float64, rule, why string) verdict {
	return verdict{role: role, confidence: confidence, rule: rule, why: why}
}

func (v verdict) at(m *mention) verdict {
	v.from = m
	return v
}

// minList is how many values in a row make a list that is offered as indicators.
const minList = 4

// A judge gives the verdicts for one document.
type judge struct {
	doc     *intel.Document
	catalog *catalog.Catalog
	// ownDomain is where the report was published.
	ownDomain string
	// defangs says that the author disarms addresses, so that a live one is probably harmless.
	defangs bool
	// bareList says that the document is little but values, as a pasted list of indicators is.
	bareList bool
	// hosts says whose the hosts of the attacker's URLs are: the attacker's own, or sites that were broken into.
	hosts map[string]intel.Role
}

func newJudge(doc *intel.Document, cat *catalog.Catalog, mentions []*mention) *judge {
	j := &judge{doc: doc, catalog: cat, hosts: map[string]intel.Role{}}
	if own, err := url.Parse(doc.URL); err == nil {
		j.ownDomain, _ = publicsuffix.EffectiveTLDPlusOne(own.Hostname())
	}
	defanged, valueBytes := 0, 0
	for _, m := range mentions {
		valueBytes += m.Len()
		if m.Defanged {
			defanged++
		}
	}
	j.defangs, j.bareList = defanged >= 3, valueBytes*2 > len(doc.Text) || doc.Source.Format == "csv"
	return j
}

func (j *judge) judge(it *item) verdict {
	if it.first(j.believes) == nil {
		return decide(intel.RoleBenign, 0.7, "look-alike", it.mentions[0].Doubt)
	}
	switch it.kind {
	case intel.IPv4, intel.IPv6:
		return j.address(it)
	case intel.DomainName:
		return j.domain(it)
	case intel.URL:
		return j.url(it)
	case intel.Email:
		return j.email(it)
	case intel.File, intel.Certificate:
		if len(it.file.Hashes) > 0 {
			return j.sample(it)
		}
	default:
	}
	return j.artefact(it)
}

// believes reports whether a mention is what its shape says, given its place.
func (j *judge) believes(m *mention) bool {
	entry := (m.listed() || j.bareList) && m.alone()
	switch m.Doubt {
	case "":
		return true
	case scan.DoubtSuffix:
		return m.listed() || j.bareList || m.run >= minList || m.says(hostCues)
	case scan.DoubtName:
		return entry && strings.ToLower(j.doc.Slice(m.Span)) == j.doc.Slice(m.Span) && !strings.HasPrefix(m.Value, "com.")
	case scan.DoubtVersion:
		return entry
	}
	return false
}

// first returns the first of an item's leading mentions that passes a test. Later ones seldom add anything.
func (it *item) first(test func(*mention) bool) *mention {
	const maxWeighed = 50
	for i, m := range it.mentions {
		if (i < maxWeighed || m.listed()) && test(m) {
			return m
		}
	}
	return nil
}

// marked returns the verdict for a value that the author lists or defangs.
func marked(it *item) (verdict, bool) {
	if m := it.first(func(m *mention) bool { return m.listed() && m.Defanged }); m != nil {
		return decide(intel.RoleAttacker, 0.95, "listed", "listed among the report's indicators").at(m), true
	}
	if m := it.first(func(m *mention) bool { return m.Defanged }); m != nil {
		return decide(intel.RoleAttacker, 0.85, "defanged", "defanged by the author").at(m), true
	}
	return verdict{}, false
}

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
	return verdict{}, false
}

func calledBenign(m *mention) bool {
	w := m.words()
	if m.says(compromisedCues) {
		return false
	}
	hasBytes := m.Kind == scan.Hash || m.Kind == scan.FileName || m.Kind == scan.Path
	if hasBytes && (w.justBefore.Has(tamperedCues) || w.justAfter.Has(tamperedCues)) {
		return false
	}
	return calls(w.justBefore, benignBefore) || w.justAfter.StartsWith(benignAfter) && !w.justAfter.Has("looking") ||
		m.firmLabel().StartsWith("legitimate|benign|clean") || w.justBefore.Has(denialCues) || w.justAfter.Has(denialCues) ||
		(w.justBefore.Has(probeCues) || w.justAfter.Has(probeCues)) && !m.says(hostileNames)
}

func calledVictims(m *mention) bool {
	w := m.words()
	if m.Host == "" || m.Kind == scan.URL && m.Defanged {
		return false
	}
	if m.Kind == scan.Email && w.justBefore.EndsWith(victimMail) && !w.before.Has(controlCues) {
		return true
	}
	// "targeting the ministry's domain X", but not "targeting banks from the domain X".
	if w.justBefore.Has("targeting the|targeted the|targets the") && w.justBefore.EndsWith("domain|site|website|server|portal") &&
		!w.justBefore.Has("from|via|using|with|through|and|"+hostileNames) {
		return true
	}
	return calls(w.justBefore, victimBefore) || m.firmLabel().Count() <= 4 && m.firmLabel().StartsWith(victimBefore)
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
