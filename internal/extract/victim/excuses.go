package victim

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/stance"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// An excuse is why a mention shows no victim, in the words that a reader is given.
// Labels mark none of these, so no classifier can learn them. Rules find them.
type excuse string

const (
	spared       excuse = "named as spared or not affected"
	rejected     excuse = "named in a claim that the report does not accept"
	supposed     excuse = "named in a forecast or supposition, not as a victim"
	impersonated excuse = "named as impersonated, not as a victim"
	responder    excuse = "named as a responder or a responder's home, not as a victim"
	relay        excuse = "named as a relay for traffic, not as a victim"
	hosting      excuse = "named as a server's location, not as a victim"
	earlier      excuse = "named in an account of earlier activity"
)

// excuseOf returns the excuse of a mention among the words of its sentence, or "".
func excuseOf(words wording.Words, name intel.Span, kind intel.EntityKind) excuse {
	lead, rest := stance.Sides(words, name)
	before, _ := words.Around(name)
	beforeList, _ := before.PastList()
	switch {
	case isSpared(lead, rest):
		return spared
	case stance.Refutes(words, nil, name):
		return rejected
	case isRelay(lead, rest):
		return relay
	case past(before) || words.Opens("for comparison|by comparison"):
		return earlier
	case kind == intel.System:
		return ""
	case stance.Supposes(words, name):
		return supposed
	case isImpersonated(lead):
		return impersonated
	case isResponder(lead, rest):
		return responder
	case markOf(kind) == intel.Country && isHosting(beforeList):
		return hosting
	}
	return ""
}

// chance returns a mention's chance of a role, less what the rules take off.
func (c *Candidate) chance(chances [][]float64, mention int, role Role) float64 {
	const discount = 0.1
	m := c.Mentions[mention]
	if role == Victim && m.excuse != "" || role == Origin && (m.leaning || slices.Contains([]excuse{hosting, relay, responder, rejected}, m.excuse)) {
		return discount * chances[mention][role]
	}
	return chances[mention][role]
}

// excused reports whether every mention has an excuse, which no classifier may then overrule.
func (c *Candidate) excused() bool {
	return !slices.ContainsFunc(c.Mentions, func(m Mention) bool { return m.excuse == "" })
}
