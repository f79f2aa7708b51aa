package train

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
)

// AddOwn adds a team's labelled reports, which need their texts.
func (c *Corpus) AddOwn(reports []labels.Report, attack *catalog.Attack) {
	ids := func(some []string) []string {
		return record{Techniques: strings.Fields(strings.ToUpper(strings.Join(some, " ")))}.labels(attack)
	}
	// A team that never gives a sub-technique does not deny one by leaving it out.
	refines := slices.ContainsFunc(reports, func(r labels.Report) bool {
		return slices.ContainsFunc(ids(r.AllIDs()), func(id string) bool { return id != catalog.ParentOf(id) })
	})
	for _, r := range reports {
		doc, moved := r.Document(nil)
		report := Report{Name: r.ID, Text: doc.Text, Labels: ids(r.AllIDs())}
		report.Scope = &Scope{Domain: attack.UsualDomain(report.Labels), SubTechniques: refines}
		weight := float32(reportWeight)
		if r.Weak {
			weight = spanWeight
		} else if r.ListedTechniques() != nil {
			c.Reports = append(c.Reports, report)
		}
		if r.Whole {
			moved.Sentences = append(moved.Sentences, unlabelled(doc, moved.Sentences)...)
		} else {
			c.Cited = append(c.Cited, report)
		}
		for _, s := range moved.Sentences {
			// A sentence whose ids ATT&CK has all dropped would pass for a negative.
			if known := ids(s.IDs); len(known) > 0 || len(s.IDs) == 0 {
				c.Examples = append(c.Examples, Example{Text: doc.Slice(s.Span), Labels: known, Scope: report.Scope, Weight: weight, Origins: []string{r.ID}})
			}
		}
	}
}

// unlabelled returns the sentences that share no byte with a labelled one.
func unlabelled(doc *intel.Document, labelled []labels.Sentence) (rest []labels.Sentence) {
	taken := make([]bool, len(doc.Sentences))
	for _, s := range labelled {
		for i := intel.Locate(doc.Sentences, s.End-1); i >= 0 && doc.Sentences[i].Overlaps(s.Span); i-- {
			taken[i] = true
		}
	}
	for i, span := range doc.Sentences {
		if !taken[i] {
			rest = append(rest, labels.Sentence{Span: span})
		}
	}
	return rest
}
