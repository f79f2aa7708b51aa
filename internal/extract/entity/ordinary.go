package entity

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
)

// isName decides whether the report uses a spelling as a threat's name. Catalogues
// hold malware called "August", "Explorer" and "ESET".
func (f *finder) isName(n *name) bool {
	doc := f.in.Doc
	text := doc.Slice(n.mentions[0].Span)
	votes := 0
	for _, count := range n.votes {
		votes += count
	}
	called := votes > 0 && votes*12 >= len(n.mentions) || votes >= 3
	capitalised := slices.ContainsFunc(n.mentions, func(m mention) bool { return strings.ContainsFunc(doc.Slice(m.Span), unicode.IsUpper) })
	obscure := !slices.ContainsFunc(n.entries, func(e *catalog.Entry) bool { return !e.Obscure })
	switch {
	case f.isNeverThreat(text):
		return false
	case called:
		return true
	case !capitalised || obscure && len(n.entries) > 0 && !hasInnerCapital(strings.Fields(text)[0]):
		return false
	case !f.isOrdinary(text):
		return true
	}
	// "Cobalt Strike" and "Empire" are names when they stand capitalised, by themselves, in running text.
	standing := 0
	for _, m := range n.mentions {
		if f.standsAsName(m) {
			standing++
		}
	}
	if strings.ContainsAny(text, " \n") || hasInnerCapital(text) && text != strings.ToUpper(text) {
		return standing > 0 && !obscure
	}
	return slices.ContainsFunc(n.entries, func(e *catalog.Entry) bool {
		return e.AttackID != "" && prose.Key(e.Names[0]) == n.key && len(n.key) > 4 && (standing > 1 || standing > 0 && e.Kind == intel.Tool)
	})
}

func (f *finder) isNeverThreat(text string) bool {
	_, place := f.catalog.Places().Get(text)
	_, publisher := f.catalog.PublisherNamed(text)
	return place || publisher || f.catalog.Commonplace(prose.Key(text))
}

// isOrdinary reports whether a name is also an everyday word or phrase, or a short abbreviation.
func (f *finder) isOrdinary(text string) bool {
	for word := range prose.Words(text, intel.Span{End: len(text)}) {
		if !f.catalog.OrdinaryWord(strings.ToLower(text[word.Start:word.End])) {
			return len(text) <= 3 && !strings.ContainsAny(text, "0123456789")
		}
	}
	return true
}

// standsAsName reports whether a mention's capitals are its own: it is no part of a title or a longer name.
func (f *finder) standsAsName(m mention) bool {
	doc := f.in.Doc
	text := doc.Slice(m.Span)
	before := strings.Fields(doc.Text[max(m.sentence.Start, m.Start-30):m.Start])
	after := doc.Text[m.End:min(m.sentence.End, m.End+2)]
	if len(before) == 0 && !strings.Contains(text, " ") || len(before) > 1 && startsUpper(before[len(before)-1]) && !strings.HasSuffix(before[len(before)-1], ",") {
		return false
	}
	return inTitleCase(text) && (len(after) < 2 || after[0] != ' ' || !startsUpper(after[1:]) || strings.Contains(text, " "))
}

// isChanceRun reports whether words only happen to spell a name when run together, as "in C" spells "INC".
func isChanceRun(text string, entries []*catalog.Entry) bool {
	words := prose.NewPhrase(text)
	if words.Count() == 1 || entries == nil {
		return false
	}
	for _, entry := range entries {
		if slices.ContainsFunc(entry.Names, func(name string) bool { return prose.NewPhrase(name) == words }) {
			return false
		}
	}
	for word := range prose.Words(text, intel.Span{End: len(text)}) {
		if unicode.IsLower(rune(text[word.Start])) && !strings.Contains(text, "-\n") {
			return true
		}
	}
	return false
}

// inTitleCase reports whether most words are capitalised.
func inTitleCase(text string) bool {
	capitals, words := 0, 0
	for word := range strings.FieldsSeq(text[:min(len(text), 200)]) {
		if words++; startsUpper(word) {
			capitals++
		}
	}
	return capitals*3 >= words*2
}
