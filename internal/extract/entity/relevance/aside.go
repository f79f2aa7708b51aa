package relevance

import (
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/stance"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Asides reports, for each group, whether every mention says in so many words that it plays no part:
// a threat that is only a comparison, or an organisation that only helped, reported or was impersonated.
func Asides(t *mention.Text, groups []*coref.Group) []bool {
	lists := listsOf(t, coref.Uses(groups))
	asides := make([]bool, len(groups))
	for i, g := range groups {
		// A publisher's name stands throughout its own reports, beside every word for an attack.
		_, publishes := t.Catalog.PublisherNamed(g.Names[0].Key)
		asides[i] = true
		for _, m := range g.Mentions {
			l := lists[m.First].Range
			if asides[i] = likened(t, l, m.Range) || g.Kind() == mention.Organisation && (standsBy(t, l) || publishes && !isHarmed(t, l)); !asides[i] {
				break
			}
		}
	}
	return asides
}

// likened reports whether a mention in a list is a comparison. In "Like X, Y spreads", Y only seems to be an item.
func likened(t *mention.Text, list, item mention.Range) bool {
	if item.End == list.End && t.Gap(item.First) == ", " && t.Gap(item.End) == " " {
		return likens(t, item.First)
	}
	return likens(t, list.First)
}

// likens reports whether the words before a token make it a comparison.
func likens(t *mention.Text, i int) bool {
	const reach = 20
	const cues prose.Cues = stance.Likening + "|similarities to|similarities with|contrast to|contrast with|comparable to"
	const openings prose.Cues = "for comparison|by comparison|by way of comparison"
	before, sentence := t.Before(i, 4), t.SentenceOf(i)
	if before.EndsWith("the") {
		before = before.DropLast()
	}
	// Within a sentence, "like" more often gives examples: "tools like X".
	return before.EndsWith(cues) || before.Is("like") && i-sentence.First <= 2 ||
		i-sentence.First <= reach && t.Before(i, reach).StartsWith(openings)
}

// standsBy reports whether the words around an organisation make it a helper, a source or a lure's disguise.
func standsBy(t *mention.Text, r mention.Range) bool {
	const near, far = 5, 12
	const disguises prose.Cues = stance.Posing + "|spoof*|imitat*|claim to be|claims to be|claimed to be|claiming to be|logo of|branding of"
	const credits prose.Cues = "according to|thank|thanks to|researchers at|researchers from|analysts at|analysts from|help of|help from|" +
		"worked with|working with|partnership with|collaboration with|hired"
	const services prose.Cues = stance.Helping + "|published research|themed|branded"
	const harm prose.Cues = "breach*|hit|attacked|hacked|compromised|victim*|suffered|targeted"
	before, after := t.Before(r.First, near), t.After(r.End, far)
	if before.Has(harm) {
		return false
	}
	return before.Has(disguises) && !before.Has("against|to target|targeting|sent to") || before.EndsWith(credits) ||
		after.Has(services) && !after.Has(harm)
}

// isHarmed reports whether the words next to an organisation make it an attack's object.
func isHarmed(t *mention.Text, r mention.Range) bool {
	const reach = 5
	const attacks prose.Cues = "breached|hacked|attacked|compromised|targeted|targeting|against|hit|take down|breach at|breach of|attack on|attacks on|stolen from"
	const harms prose.Cues = "breach*|hacked|was attacked|was compromised|was targeted|was hit|been compromised|been targeted|intrusion|suffered"
	before := t.Before(r.First, reach)
	if before.EndsWith("the") {
		before = before.DropLast()
	}
	return before.EndsWith(attacks) || t.After(r.End, reach).Has(harms)
}
