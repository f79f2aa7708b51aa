package indicator

import (
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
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
	// incomplete marks what is not the whole value, whoever's it is.
	incomplete bool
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
		if doubt := it.mentions[0].Doubt; doubt == scan.DoubtDamaged || doubt == scan.DoubtPartial || doubt == scan.DoubtLength {
			return verdict{role: intel.RoleUnknown, confidence: 0.7, rule: "incomplete", why: doubt, incomplete: true}
		}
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
	case scan.DoubtShare:
		return m.listed() || m.says(hostileNames+"|webdav|attacker*")
	case scan.DoubtName:
		return entry && strings.ToLower(j.doc.Slice(m.Span)) == j.doc.Slice(m.Span) && !strings.HasPrefix(m.Value, "com.") && !strings.HasSuffix(m.Value, ".android")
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
