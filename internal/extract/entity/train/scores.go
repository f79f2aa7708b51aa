package train

import (
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// Table writes a measurement as a section of a Markdown page.
func (m Measurement) Table(title string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n## %s (%d reports)\n\n| Label | Labelled | Precision | Recall | F1 | F1, own names hidden |\n|---|--:|--:|--:|--:|--:|\n", title, m.Reports)
	row := func(name string, whole, hidden tally.Counts) {
		if whole.Gold > 0 {
			fmt.Fprintf(&b, "| %s | %d | %s | %.1f |\n", name, whole.Gold, whole.Cells(), hidden.Scores().F1)
		}
	}
	for kind := mention.Malware; kind < mention.Shared; kind++ {
		row(string(kind.Entity())+", kept", m.Whole.Kept[kind], m.Hidden.Kept[kind])
	}
	for kind := mention.Malware; kind < mention.Organisation; kind++ {
		row(string(kind.Entity())+", named", m.Whole.Names[kind], m.Hidden.Names[kind])
	}
	row("aliases", m.Whole.Aliases, m.Hidden.Aliases)
	row("references", m.Whole.References, m.Hidden.References)
	b.WriteString("\n| Confidence | Entities | Right, % |\n|---|--:|--:|\n")
	for i := 0; i < len(m.Whole.Reliability); i += 2 {
		low, high := m.Whole.Reliability[i], m.Whole.Reliability[i+1]
		all := low.Predictions + high.Predictions
		fmt.Fprintf(&b, "| %.1f to %.1f | %d | %s |\n", float64(i)/10, float64(i+2)/10, all, tally.Percent(low.Right+high.Right, all))
	}
	return b.String()
}
