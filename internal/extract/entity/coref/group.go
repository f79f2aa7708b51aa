// Package coref decides which names stand for one thing, and what "the group" and "it" refer to.
package coref

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Group is one entity.
type Group struct {
	// Names starts with the most used, unless that is only a piece of another.
	Names []*mention.Name
	// Mentions holds those of all its names, in order.
	Mentions []mention.Mention
}

// Kind returns the kind of its first name.
func (g *Group) Kind() mention.Kind { return g.Names[0].Kind }

// Groups joins the names that the model takes for one thing's, and returns the entities in order of first mention.
func Groups(t *mention.Text, names []*mention.Name, model *maxent.Model) []*Group {
	sets := join(t, names, model)
	var groups []*Group
	byLeader := map[int]*Group{}
	for i, n := range names {
		g := byLeader[sets.find(i)]
		if g == nil {
			g = &Group{}
			byLeader[sets.find(i)], groups = g, append(groups, g)
		}
		g.Names, g.Mentions = append(g.Names, n), append(g.Mentions, n.Mentions...)
	}
	for _, g := range groups {
		slices.SortStableFunc(g.Names, func(a, b *mention.Name) int { return cmp.Compare(len(b.Mentions), len(a.Mentions)) })
		// Writers shorten "Hidden Tear" to "Tear", which elsewhere is only a word.
		if whole := slices.IndexFunc(g.Names, func(n *mention.Name) bool { return t.Shortens(g.Names[0], n) && n.Entry() != nil }); whole > 0 {
			g.Names[0], g.Names[whole] = g.Names[whole], g.Names[0]
		}
		slices.SortFunc(g.Mentions, func(a, b mention.Mention) int { return cmp.Compare(a.First, b.First) })
	}
	return groups
}

// A Use is a mention of one of several names or groups, which it gives by index.
type Use struct {
	mention.Range
	Of int
}

// Uses returns the mentions of all groups, in order.
func Uses(groups []*Group) []Use {
	return inOrder(groups, func(g *Group) []mention.Mention { return g.Mentions })
}

func inOrder[T any](items []T, mentions func(T) []mention.Mention) []Use {
	var uses []Use
	for i, item := range items {
		for _, m := range mentions(item) {
			uses = append(uses, Use{m.Range, i})
		}
	}
	slices.SortFunc(uses, func(a, b Use) int { return cmp.Compare(a.First, b.First) })
	return uses
}

// InList reports whether only a comma, slash, "and" or "or" stands between two mentions.
func InList(t *mention.Text, a, b mention.Range) bool {
	if t.SentenceIndex(a.First) != t.SentenceIndex(b.First) {
		return false
	}
	between := t.Tokens[a.End].Word.Text
	return b.First == a.End && t.Gap(b.First) != " " || b.First == a.End+1 && (between == "and" || between == "or")
}
