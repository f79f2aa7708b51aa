package train

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
)

// labelledWeight is below reportWeight, so that people's labels decide where the two disagree.
const labelledWeight = 1.5

// AddLabelled adds model-labelled sentences to the corpus that [ReadPublic] gave.
// The labels hold only offsets, so the texts come from the same folder.
func (c *Corpus) AddLabelled(reports []labels.Report, dir fs.FS, attack *catalog.Attack) error {
	s, sets, read := &source{dir: dir, attack: attack}, map[string][]record{}, map[string]bool{}
	for _, r := range reports {
		if sets[r.Set] == nil {
			if sets[r.Set] = readValues[record](s, r.Set+".jsonl.gz"); s.err != nil {
				return s.err
			}
		}
		i := slices.IndexFunc(sets[r.Set], func(other record) bool { return other.ID == r.ID })
		if i < 0 {
			return fmt.Errorf("the labels name %s, which %s lacks", r.ID, r.Set)
		}
		if err := c.addSentences(r.Sentences, sets[r.Set][i], attack); err != nil {
			return err
		}
		if r.Whole {
			read[sets[r.Set][i].name()] = true
		}
	}
	// There is no need to guess at the sentences of a report that has been read.
	c.Cited = slices.DeleteFunc(c.Cited, func(r Report) bool { return read[r.Name] })
	return nil
}

func (c *Corpus) addSentences(sentences []labels.Sentence, report record, attack *catalog.Attack) error {
	var all []string
	for _, s := range sentences {
		all = append(all, s.IDs...)
	}
	usual := attack.UsualDomain(all)
	for _, s := range sentences {
		if s.End > len(report.Text) {
			return fmt.Errorf("the labels of %s point outside its text, which must have changed", report.ID)
		}
		// A sentence was held against the matrix of its own labels, or else that of its report's.
		ids, domain := record{Techniques: s.IDs}.labels(attack), usual
		if len(ids) > 0 {
			ref, _ := attack.Ref(ids[0])
			domain = ref.Domain
		}
		c.Examples = append(c.Examples, Example{
			Text: report.Text[s.Start:s.End], Labels: ids, Scope: wholeScope(domain),
			Weight: labelledWeight, Origins: []string{report.name()}, Thorough: true,
		})
	}
	return nil
}
