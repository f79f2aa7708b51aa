package cast

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// An Appearance is a member's name in the text, or a reference to it such as "the group".
type Appearance struct {
	intel.Span
	*Member
	Reference bool
	// Aside says that it is only a comparison, or a rival that is removed.
	Aside bool
}

func (c *Cast) index() {
	for _, m := range c.Members {
		c.appearances = append(c.appearances, c.appearancesOf(m)...)
	}
	slices.SortStableFunc(c.appearances, func(a, b Appearance) int { return cmp.Compare(a.Start, b.Start) })
	c.byKind = map[intel.EntityKind][]Appearance{}
	for _, a := range c.appearances {
		if a.Kind.IsThreat() && !a.Aside {
			c.byKind[a.Kind] = append(c.byKind[a.Kind], a)
		}
	}
	for _, block := range c.Doc.Blocks {
		const maxUnmarked = 60
		// Plain text and PDFs do not always mark a heading.
		if block.Kind == intel.Heading || block.Kind == intel.Paragraph && block.Len() <= maxUnmarked && c.Doc.Text[block.End-1] != '.' && len(c.ThreatsIn(block.Span)) > 0 {
			c.headings = append(c.headings, block)
		}
	}
}

// Appearances returns them all, in order.
func (c *Cast) Appearances() []Appearance { return c.appearances }

// In returns the appearances that start in a span.
func (c *Cast) In(span intel.Span) []Appearance {
	return c.appearances[intel.Locate(c.appearances, span.Start-1)+1 : intel.Locate(c.appearances, span.End-1)+1]
}

// ThreatsIn returns the first appearance of each of the first few threats in a span.
func (c *Cast) ThreatsIn(span intel.Span) []Appearance {
	const maxThreats, maxRead = 6, 100
	var threats []Appearance
	all := c.In(span)
	for _, a := range all[:min(len(all), maxRead)] {
		if a.Kind.IsThreat() && len(threats) < maxThreats && !slices.ContainsFunc(threats, func(b Appearance) bool { return a.Member == b.Member }) {
			threats = append(threats, a)
		}
	}
	return threats
}

// Before returns up to n appearances of a kind of threat that precede an offset, in order.
func (c *Cast) Before(kind intel.EntityKind, offset, n int) []Appearance {
	end := intel.Locate(c.byKind[kind], offset-1) + 1
	return c.byKind[kind][max(0, end-n):end]
}

// Heading returns the last heading before an offset, or an empty span.
func (c *Cast) Heading(offset int) intel.Span {
	if i := intel.Locate(c.headings, offset); i >= 0 {
		return c.headings[i].Span
	}
	return intel.Span{}
}

// InMind returns the threats that a reader has in mind at an offset: the last
// of each kind to appear, those in the heading, and the report's main ones.
func (c *Cast) InMind(offset int) []*Member {
	members := slices.Clone(c.leads)
	recent := c.ThreatsIn(c.Heading(offset))
	for _, kind := range []intel.EntityKind{intel.Actor, intel.Campaign, intel.Malware, intel.Tool} {
		recent = append(recent, c.Before(kind, offset, 1)...)
	}
	for _, a := range recent {
		if !slices.Contains(members, a.Member) {
			members = append(members, a.Member)
		}
	}
	return slices.DeleteFunc(members, func(m *Member) bool { return !c.atHand(m, offset) })
}

// Recency says how fresh a threat is in a reader's mind at an offset. gap counts the sentences since it
// appeared, or is -1 if that was long ago; share is its part of the last appearances of its kind.
func (c *Cast) Recency(m *Member, offset int) (latest bool, gap int, share float64) {
	const memory = 8
	recent := c.Before(m.Kind, offset, memory)
	gap = -1
	for i, a := range recent {
		if a.Member == m {
			latest, gap = i == len(recent)-1, intel.Locate(c.Doc.Sentences, offset)-intel.Locate(c.Doc.Sentences, a.Start)
			share += 1 / float64(len(recent))
		}
	}
	return latest, gap, share
}
