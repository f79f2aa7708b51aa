package dataset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/prose"
)

// addThreats lists the catalogue's names that hardly mean anything else. Whether the report is about them is not known.
func (l *Labeller) addThreats(report *labels.Report) {
	const shortest = 5
	lists := map[intel.EntityKind]*[]labels.Group{
		intel.Malware: &report.Malware, intel.Tool: &report.Tools, intel.Actor: &report.Actors, intel.Campaign: &report.Campaigns,
	}
	mentions := map[string]int{}
	for span, entries := range l.cat.Names().Find(report.Text, intel.Span{End: len(report.Text)}) {
		words := strings.Fields(report.Text[span.Start:span.End])
		name := strings.Join(words, " ")
		key, list := prose.Key(name), lists[entries[0].Kind]
		everyday := !slices.ContainsFunc(words, func(word string) bool { return !l.cat.OrdinaryWord(strings.ToLower(word)) })
		if list == nil || len(entries) > 1 || entries[0].Obscure || len(key) < shortest || everyday || l.cat.Commonplace(key) ||
			!strings.ContainsFunc(name, unicode.IsUpper) {
			continue
		}
		// A word that is a name only by chance seldom comes twice.
		if mentions[key]++; mentions[key] == 2 {
			*list = append(*list, labels.Group{name})
		}
	}
}
