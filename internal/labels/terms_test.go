package labels_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/labels"
)

func TestTerms(t *testing.T) {
	reports, err := labels.Read(strings.NewReader(`{"id": "a", "countries": ["fr"], "sectors": ["Financial Services"]}`))
	if err != nil || reports[0].Countries[0] != "FR" || reports[0].Sectors[0] != "financial-services" {
		t.Errorf("got %+v, %v", reports, err)
	}
	for field, want := range map[string]string{
		`"countries": ["France"]`:          `line 1: "France" is no country code`,
		`"sectors": ["banks"]`:             `line 1: "banks" is no sector`,
		`"relations": [["A", "use", "B"]]`: `line 1: "use" is no type of relation`,
	} {
		if _, err := labels.Read(strings.NewReader(`{"id": "a", ` + field + `}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", field, err)
		}
	}
}
