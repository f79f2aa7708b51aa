package entity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A group is the names of one thing, the most used first.
type group []*name

// groupNames joins the names that one catalogue entry holds, and those that the text equates.
func groupNames(doc *intel.Document, names []*name) []group {
	leader := make(map[*name]*name, len(names))
	find := func(n *name) *name {
		for leader[n] != nil {
			if leader[leader[n]] != nil {
				leader[n] = leader[leader[n]]
			}
			n = leader[n]
		}
		return n
	}
	join := func(a, b *name) {
		if a, b = find(a), find(b); a != b {
			leader[b] = a
		}
	}
	byEntry := map[*catalog.Entry]*name{}
	for _, n := range names {
		if first := byEntry[n.entry]; first != nil {
			join(first, n)
		} else if n.entry != nil {
			byEntry[n.entry] = n
		}
	}
	// "NanoCore RAT" is NanoCore, even where catalogues list both.
	byKey := map[string]*name{}
	for _, n := range names {
		byKey[n.key] = n
	}
	for _, n := range names {
		for _, suffix := range []string{"rat", "stealer", "group"} {
			if short := byKey[strings.TrimSuffix(n.key, suffix)]; short != nil && (short.kind == intel.Actor) == (n.kind == intel.Actor) {
				join(short, n)
			}
		}
	}
	for _, pair := range equated(doc, names) {
		join(pair[0], pair[1])
	}
	var groups []group
	index := map[*name]int{}
	for _, n := range names {
		i, seen := index[find(n)]
		if !seen {
			i, index[find(n)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], n)
	}
	for _, g := range groups {
		slices.SortStableFunc(g, func(a, b *name) int { return cmp.Compare(len(b.mentions), len(a.mentions)) })
	}
	return groups
}

// equated returns the pairs of names that the text gives for one thing: "X (also known as Y, Z and W)".
func equated(doc *intel.Document, names []*name) [][2]*name {
	const maxGap = 70
	type use struct {
		mention
		name *name
	}
	var uses []use
	for _, n := range names {
		for _, m := range n.mentions {
			uses = append(uses, use{m, n})
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var pairs [][2]*name
	inList := false
	for i := 1; i < len(uses); i++ {
		a, b := uses[i-1], uses[i]
		if a.sentence != b.sentence || b.Start < a.End || b.Start-a.End > maxGap || (a.name.kind == intel.Actor) != (b.name.kind == intel.Actor) {
			inList = false
			continue
		}
		gap := doc.Text[a.End:b.Start]
		words := prose.NewPhrase(gap)
		// Outside brackets, "X, aka Y, and Z" may go on to another thing, so "and" ends the list.
		inBrackets := strings.LastIndexByte(doc.Text[max(a.sentence.Start, b.Start-300):b.Start], '(') > strings.LastIndexByte(doc.Text[max(a.sentence.Start, b.Start-300):b.Start], ')')
		goesOn := inList && !strings.Contains(gap, ")") && (words.Count() == 0 || words.Is("or") || words.Is("and") && (inBrackets || a.name.kind == intel.Actor))
		if inList = goesOn || words.EndsWith(equatingWords) && words.Count() <= 6 && !words.Has("and|or|by|with|uses|used|to a|a new"); inList {
			pairs = append(pairs, [2]*name{a.name, b.name})
		}
	}
	return pairs
}

// spelling returns the way in which the report most often writes a name, preferring capitals.
func (n *name) spelling(doc *intel.Document) string {
	counts, best := map[string]int{}, ""
	for _, m := range n.mentions {
		text := strings.Join(strings.Fields(strings.ReplaceAll(doc.Slice(m.Span), "-\n", "")), " ")
		if counts[text]++; text != strings.ToLower(text) {
			counts[text] += 2
		}
		if counts[text] > counts[best] {
			best = text
		}
	}
	return best
}
