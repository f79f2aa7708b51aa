package intel_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
)

func TestCiteQuotesWholeCharactersNearTheMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		filler := []string{"word ", "木", "é", "x"}[random.IntN(4)]
		before, after := strings.Repeat(filler, random.IntN(300)), strings.Repeat(filler, random.IntN(300))
		doc := intel.Document{Text: before + "HIT" + after}
		doc.Sentences = []intel.Span{{End: len(doc.Text)}}
		e := doc.Cite(intel.Span{Start: len(before), End: len(before) + 3})
		if e.Quote != doc.Slice(e.Span) || !utf8.ValidString(e.Quote) || !strings.Contains(e.Quote, "HIT") || len(e.Quote) > 403 ||
			len(doc.Text) <= 200 && e.Quote != doc.Text {
			t.Fatalf("got %q", e.Quote)
		}
	}
}

func TestGaps(t *testing.T) {
	doc := intel.Document{Unread: []intel.Gap{
		{Page: 1, Reason: "no text"}, {Page: 2, Reason: "no text"}, {Page: 3, Reason: "garbled"}, {Page: 7, Reason: "no text"}, {Reason: "damaged"},
	}}
	if got, want := doc.Gaps(), []string{"pages 1-2, 7: no text", "page 3: garbled", "damaged"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
