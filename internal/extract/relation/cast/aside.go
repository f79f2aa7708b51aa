package cast

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/stance"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// appearancesOf returns a member's appearances, and notes whether the report holds it at a distance.
func (c *Cast) appearancesOf(m *Member) (all []Appearance) {
	const mostRead = 200
	var contrasts []int
	disowned := 0
	for i, span := range m.Mentions {
		a := Appearance{Span: span, Member: m}
		if m.Kind.IsThreat() && i < mostRead {
			words := c.Text.Words(wording.Window(c.Doc, span))
			if a.Aside = stance.Aside(words, span); a.Aside {
				contrasts = append(contrasts, intel.Locate(c.Doc.Sentences, span.Start))
			}
			if a.Aside || m.Kind == intel.Actor && stance.Disowns(words, c.Text.Next(span.Start), span) {
				disowned++
			}
			m.Separate = m.Separate || m.Kind == intel.Actor && stance.Separates(words)
		}
		all = append(all, a)
	}
	m.Incidental = disowned == len(m.Mentions)
	return append(all, c.referencesTo(m, contrasts)...)
}

// referencesTo returns the references that can be trusted. In "Unlike X, it…", it is anything but X: contrasts holds
// such sentences. And for an actor that is told from another, "the group" counts only while the talk of it is unbroken.
func (c *Cast) referencesTo(m *Member, contrasts []int) (trusted []Appearance) {
	last := math.MinInt
	for _, span := range m.References {
		sentence := intel.Locate(c.Doc.Sentences, span.Start)
		if i := intel.Locate(m.Mentions, span.Start); i >= 0 {
			last = max(last, intel.Locate(c.Doc.Sentences, m.Mentions[i].Start))
		}
		if !slices.Contains(contrasts, sentence) && (!m.Separate || sentence <= last+1) {
			trusted, last = append(trusted, Appearance{Span: span, Member: m, Reference: true}), sentence
		}
	}
	return trusted
}

// atHand reports whether a sentence at an offset may be about a threat that it does not name.
func (c *Cast) atHand(m *Member, offset int) bool {
	const maxGap = 2
	if m.Separate {
		latest, gap, _ := c.Recency(m, offset)
		return latest && gap <= maxGap
	}
	return !m.Incidental
}
