// Package dataset turns raw reports into training data, by matching them against ATT&CK.
package dataset

import (
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/rule"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Labeller labels reports. It is safe for concurrent use.
type Labeller struct {
	cat   *catalog.Catalog
	names *catalog.Index[[]catalog.Technique]
}

// NewLabeller returns a labeller.
func NewLabeller(cat *catalog.Catalog) *Labeller { return &Labeller{cat, indexNames(cat)} }

// Label returns a report's text without its ATT&CK ids, the sentences that give an id or a technique's name,
// and the names of known threats.
func (l *Labeller) Label(id string, doc *intel.Document) labels.Report {
	_, rules := rule.Extract(doc)
	in := technique.Input{Doc: doc, Outline: outline.Of(doc), Rules: rules}
	bySentence, all := map[int][]string{}, map[string]bool{}
	literals, affirms := technique.Literals(in, l.cat)
	for _, m := range literals {
		i := intel.Locate(doc.Sentences, m.Start)
		bySentence[i], all[m.ID] = append(bySentence[i], m.ID), true
	}
	for i, ids := range l.named(doc, affirms, all) {
		// An id says all that a name beside it would.
		if bySentence[i] == nil {
			bySentence[i] = ids
		}
	}
	report, masked := labels.Report{ID: id, Weak: true, Techniques: []string{}}, maskIDs(doc.Text)
	report.Text = masked.text
	for _, i := range slices.Sorted(maps.Keys(bySentence)) {
		ids := slices.Compact(slices.Sorted(slices.Values(bySentence[i])))
		for _, id := range ids {
			all[id] = true
		}
		// A bare id leaves nothing to learn from.
		if span := masked.move(doc.Sentences[max(i, 0)]); prose.Key(masked.text[span.Start:span.End]) != "" {
			report.Sentences = append(report.Sentences, labels.Sentence{Span: span, IDs: ids})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if strings.HasPrefix(id, "TA") {
			report.Tactics = append(report.Tactics, id)
		} else {
			report.Techniques = append(report.Techniques, id)
		}
	}
	l.addThreats(&report)
	return report
}
