package review

import (
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

func TestAColumnOfProseIsWiderThanOneOfIDs(t *testing.T) {
	row := intel.Block{Kind: intel.TableRow, Cells: []intel.Span{{End: 16}, {Start: 17, End: 161}}}
	if got := (sheet{blocks: []intel.Block{row}}).widths(); !slices.Equal(got, []string{"25.0%", "75.0%"}) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyANumberTakesABulletsPlace(t *testing.T) {
	for item, want := range map[string]bool{"2. Encrypt": true, "10) Run": true, "65.20.97.203": false, ". and": false} {
		if counted(item) != want {
			t.Errorf("%q: got %t", item, !want)
		}
	}
}
