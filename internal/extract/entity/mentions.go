package entity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A name is one spelling, with every place where the report uses it.
type name struct {
	key      string
	mentions []mention
	// entries holds what the catalogue knows by this name.
	entries []*catalog.Entry
	// votes counts the mentions whose neighbours say what kind of thing it is.
	votes map[intel.EntityKind]int
	kind  intel.EntityKind
	entry *catalog.Entry
}

type mention struct {
	intel.Span
	sentence intel.Span
}

// A candidate is a mention of a catalogued name, or of one that the text introduced as some kind of thing.
type candidate struct {
	mention
	entries      []*catalog.Entry
	introducedAs intel.EntityKind
}

// findNames returns the names in order of first mention: the catalogue's, and those that the text introduces as new.
func findNames(in Input, cat *catalog.Catalog) []*name {
	f := finder{in: in, catalog: cat, byKey: map[string]*name{}}
	coined := catalog.NewIndex[intel.EntityKind](0)
	for _, sentence := range in.Doc.Sentences {
		for span, kind := range f.introductions(sentence) {
			if _, known := cat.Names().Get(in.Doc.Slice(span)); !known && !in.inValue(span) {
				coined.Set(in.Doc.Slice(span), kind)
			}
		}
	}
	for _, sentence := range in.Doc.Sentences {
		var candidates []candidate
		for span, entries := range cat.Names().Find(in.Doc.Text, sentence) {
			candidates = append(candidates, candidate{mention{span, sentence}, entries, ""})
		}
		for span, kind := range coined.Find(in.Doc.Text, sentence) {
			candidates = append(candidates, candidate{mention{span, sentence}, nil, kind})
		}
		// The longer name wins: a new "Copper Wren" is not the known "Copper".
		slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
		done := 0
		for _, c := range candidates {
			if c.Start >= done {
				f.add(c)
				done = c.End
			}
		}
	}
	names := slices.DeleteFunc(f.names, func(n *name) bool { return !f.isName(n) })
	for _, n := range names {
		n.settleKind()
	}
	slices.SortStableFunc(names, func(a, b *name) int { return cmp.Compare(a.mentions[0].Start, b.mentions[0].Start) })
	return names
}

type finder struct {
	in      Input
	catalog *catalog.Catalog
	names   []*name
	byKey   map[string]*name
}

func (f *finder) add(c candidate) {
	m, entries := c.mention, c.entries
	text := f.in.Doc.Slice(m.Span)
	if f.in.inValue(m.Span) || text == strings.ToLower(text) && f.isOrdinary(text) || f.isPartOfCode(m.Span) || isChanceRun(text, entries) {
		return
	}
	key := prose.Key(text)
	n := f.byKey[key]
	if n == nil {
		n = &name{key: key, entries: entries, votes: map[intel.EntityKind]int{}}
		f.byKey[key], f.names = n, append(f.names, n)
	}
	n.mentions = append(n.mentions, m)
	// In "One backdoor" or a title, a short everyday word's capital shows nothing.
	if len(text) <= 5 && c.introducedAs == "" && f.isOrdinary(text) && (m.Start == m.sentence.Start || inTitleCase(f.in.Doc.Slice(m.sentence))) {
		return
	}
	if kind := cmp.Or(c.introducedAs, f.kindInContext(m)); kind != "" {
		n.votes[kind]++
	}
}

// isPartOfCode reports whether a name is a piece of an identifier or detection name, as in Trojan.Win32.Agent.
func (f *finder) isPartOfCode(span intel.Span) bool {
	text := f.in.Doc.Text
	tied := func(mark, beyond int) bool {
		return beyond >= 0 && beyond < len(text) && strings.ContainsRune(`._\!`, rune(text[mark])) && prose.IsWordRune(rune(text[beyond]))
	}
	return tied(span.Start-1, span.Start-2) || tied(span.End, span.End+1) && text[span.End] != '.'
}

// kindInContext returns the kind that the words next to a mention give it, if any.
func (f *finder) kindInContext(m mention) intel.EntityKind {
	const reach = 80
	doc := f.in.Doc
	before, after := around(doc, m.sentence, m.Span, reach)
	if adjoins := m.End < len(doc.Text) && strings.ContainsRune(" \n\u00a0\xc2\xe2\"", rune(doc.Text[m.End])); adjoins {
		if after.StartsWith("ransomware group|ransomware gang") {
			return intel.Malware
		}
		if kind := kindNamedBy(after.StartsWith); kind != "" {
			return kind
		}
	}
	if after.StartsWith("is a|is an|was a|a new") {
		return kindNamedBy(after.Has)
	}
	if introduces(before) {
		return lastKindNamed(before)
	}
	if m.Start > 0 && doc.Text[m.Start-1] == ' ' && m.Start > 1 && prose.IsWordRune(rune(doc.Text[m.Start-2])) && !inTitleCase(doc.Slice(m.sentence)) {
		return kindNamedBy(before.EndsWith)
	}
	return ""
}

// lastKindNamed returns the kind that the last noun for one names.
func lastKindNamed(words prose.Phrase) intel.EntityKind {
	for ; words.Count() > 0; words = words.DropLast() {
		if kind := kindNamedBy(words.EndsWith); kind != "" {
			return kind
		}
	}
	return ""
}

// settleKind chooses among the catalogue's entries, or names the kind of a new name.
func (n *name) settleKind() {
	support := func(kind intel.EntityKind) int {
		if kind == intel.Tool {
			kind = intel.Malware
		}
		return n.votes[kind]
	}
	for _, entry := range n.entries {
		// With no word either way, ATT&CK's entry is the likelier.
		if n.entry == nil || cmp.Or(cmp.Compare(support(entry.Kind), support(n.kind)), cmp.Compare(min(len(entry.AttackID), 1), min(len(n.entry.AttackID), 1))) > 0 {
			n.entry, n.kind = entry, entry.Kind
		}
	}
	for _, kind := range []intel.EntityKind{intel.Malware, intel.Actor, intel.Campaign} {
		if n.kind == "" && support(kind) > 0 || n.kind != "" && support(kind) > 2*support(n.kind)+1 {
			n.entry, n.kind = nil, kind
		}
	}
}
