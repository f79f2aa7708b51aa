package dataset

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// indexNames leaves out the names that are everyday words. Those of what is done
// before an intrusion are plain nouns too: "Web Services", "Email Addresses".
func indexNames(cat *catalog.Catalog) *catalog.Index[[]catalog.Technique] {
	index := catalog.NewIndex[[]catalog.Technique](len(cat.Attack().Techniques))
	for _, t := range cat.Attack().Techniques {
		everyday := len(t.Name) <= len("DLL") || !strings.Contains(t.Name, " ") && cat.OrdinaryWord(strings.ToLower(t.Name))
		noun := t.ID != t.ParentID() && (slices.Contains(t.Tactics, "reconnaissance") || slices.Contains(t.Tactics, "resource-development"))
		if !everyday && !noun {
			namesakes, _ := index.Get(t.Name)
			index.Set(t.Name, append(namesakes, t))
		}
	}
	return index
}

// named yields the index of each sentence that names techniques, taking the longest name at each place.
func (l *Labeller) named(doc *intel.Document, affirms func(intel.Span) bool, stated map[string]bool) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		domain := l.cat.Attack().UsualDomain(slices.Collect(maps.Keys(stated)))
		for i, sentence := range doc.Sentences {
			var ids []string
			for span, namesakes := range l.names.Find(doc.Text, sentence) {
				fitting := slices.DeleteFunc(slices.Clone(namesakes), func(t catalog.Technique) bool { return !stated[t.ID] })
				if len(fitting) == 0 {
					fitting = slices.DeleteFunc(slices.Clone(namesakes), func(t catalog.Technique) bool { return t.Domain != domain })
				}
				if len(fitting) == 1 && affirms(span) {
					ids = append(ids, fitting[0].ID)
				}
			}
			if len(ids) > 0 && !yield(i, ids) {
				return
			}
		}
	}
}
