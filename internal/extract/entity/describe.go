package entity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/prose"
)

// methodTagger is the method of a name that no catalogue has.
const methodTagger = "name-tagger"

// describe gives a group its names, evidence and place in ATT&CK.
func describe(t *mention.Text, g *coref.Group) Found {
	f := Found{Entity: intel.Entity{Kind: g.Kind().Entity()}}
	f.Method = methodTagger
	var spellings []string
	seen := map[string]bool{}
	// The user's name leads even where the report has only an alias, which is what aliases are listed for.
	own := slices.IndexFunc(g.Names, func(n *mention.Name) bool { return n.Own() != nil })
	if own >= 0 {
		entry := g.Names[own].Own()
		spellings, seen[prose.Key(entry.Names[0])], f.Kind = []string{entry.Names[0]}, true, entry.Kind
	}
	for i, n := range g.Names {
		if i > 0 && n.Own() == nil && !isAlias(t, n, g.Names[0]) {
			continue
		}
		for _, spelling := range t.Spellings(n) {
			if key := prose.Key(spelling); !seen[key] {
				seen[key], spellings = true, append(spellings, spelling)
			}
		}
		if entry := n.Entry(); entry != nil {
			f.Method = "catalogue-name"
			if ref, ok := t.Catalog.Attack().Ref(entry.AttackID); ok && f.Attack == nil {
				// ATT&CK says which software is a tool, so that every report gives it the same type.
				f.Attack, f.Kind = &ref, entry.Kind
			}
		}
	}
	if own >= 0 {
		f.Method = "own-name"
	}
	if class := g.Names[0]; class.IsClass() {
		spellings = []string{cmp.Or(t.Detection(class), spellings[0])}
	}
	if f.Name = spellings[0]; len(spellings) > 1 {
		f.Aliases = spellings[1:]
	}
	for _, m := range g.Mentions {
		f.Mentions = append(f.Mentions, t.Span(m.Range))
	}
	f.cite(t.Doc)
	return f
}

// isAlias reports whether one of a group's names is worth giving beside the first. One that occurs
// once, and is only the first with more words, is most often a heading: "Foo Intrusion".
func isAlias(t *mention.Text, n, first *mention.Name) bool {
	rest, extends := strings.CutPrefix(n.Key, first.Key)
	if extends && len(n.Mentions) == 1 && n.Entries == nil && strings.Trim(rest, "v0123456789") != "" {
		return false
	}
	// "Foo" beside "Foo2" or "NotFoo" is a predecessor as often as a short form.
	if t.Shortens(n, first) || n.Entry() != nil && first.Entry() != nil && n.Entry() != first.Entry() && strings.Contains(first.Key, n.Key) {
		return false
	}
	whole := slices.ContainsFunc(n.Mentions, func(m mention.Mention) bool { return !t.IsFragment(m.Range) })
	return (whole || n.Entries != nil) && n.Chance >= min(likely, first.Chance)
}
