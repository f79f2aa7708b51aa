package victim

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

func TestAnOrganisationIsExcusedOnlyIfEveryMentionIs(t *testing.T) {
	const name = "Wren Bank"
	for text, want := range map[string]excuse{
		"The emails posed as Wren Bank.":                            impersonated,
		"Wren Bank helped with the investigation.":                  responder,
		"The gang breached Wren Bank.":                              "",
		"The gang breached Wren Bank. It then posed as Wren Bank.":  "",
		"The gang posed as Wren Bank. It later breached Wren Bank.": "",
	} {
		doc, found := plain.Read(text).Document(), []entity.Found{{Entity: intel.Entity{Kind: intel.Organisation, Name: name}}}
		for at := range doc.Text {
			if strings.HasPrefix(doc.Text[at:], name) {
				found[0].Mentions = append(found[0].Mentions, intel.Span{Start: at, End: at + len(name)})
			}
		}
		if ExcuseOrganisations(doc, found); found[0].SetAside != string(want) {
			t.Errorf("%q: got %q, want %q", text, found[0].SetAside, want)
		}
	}
}
