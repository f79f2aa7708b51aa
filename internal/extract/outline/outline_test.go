package outline_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/read/draft"
)

func TestSections(t *testing.T) {
	long := strings.Repeat("Then the loader ran again. ", 12)
	for _, steps := range [][]struct {
		level         int
		heading, body string
		want          outline.Section
	}{
		{
			{1, "A report", "text", outline.Narrative},
			{2, "Dumping password hashes", "text", outline.Narrative},
			{2, "4. Mitigations", "text", outline.Advice},
			{3, "Network overview", "text", outline.Advice},
			{2, "Outcome", "text", outline.Narrative},
			{2, "Appendix B: IOCs", "text", outline.Indicators},
			{2, "References", "text", outline.References},
		},
		{
			{0, "A report", "text", outline.Narrative},
			{0, "Indicators of Compromise", "text", outline.Indicators},
			{0, "Domains", "text", outline.Indicators},
			{0, "Second stage", long, outline.Narrative},
			{0, "Recommendations", "text", outline.Advice},
			{0, "For small firms", "text", outline.Advice},
			{0, "Collection", "Files were staged.", outline.Narrative},
			{0, "Mitigations", "text", outline.Advice},
			{0, "Conclusion", "text", outline.Narrative},
		},
	} {
		var d draft.Draft
		for _, step := range steps {
			d.Heading(step.level, step.heading)
			d.Paragraph(step.body)
		}
		sections := outline.Of(d.Document())
		for i, step := range steps {
			if got := sections.Block(2*i + 1); got != step.want {
				t.Errorf("under %q: got %d, want %d", step.heading, got, step.want)
			}
		}
	}
}
