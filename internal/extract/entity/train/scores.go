package train

import (
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
)

// Table writes a measurement as a section of a Markdown page.
func (m Measurement) Table(title string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n## %s (%d reports)\n\n| Label | Labelled | Precision | Recall | F1 | F1, own names hidden |\n|---|--:|--:|--:|--:|--:|\n", title, m.Reports)
	row := func(name string, whole, hidden Count) {
		if whole.Wanted > 0 {
			fmt.Fprintf(&b, "| %s | %d | %.1f | %.1f | %.1f | %.1f |\n",
				name, whole.Wanted, percent(whole.Right, whole.Found), percent(whole.Right, whole.Wanted), whole.F1(), hidden.F1())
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
		fmt.Fprintf(&b, "| %.1f to %.1f | %d | %.0f |\n", float64(i)/10, float64(i+2)/10, all, percent(low.Right+high.Right, all))
	}
	return b.String()
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
