package plain_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

const printed = `Heron Notes
The loader starts with the system and then waits for a
command from its server, which it asks every hour for the

1/2

` + "\f" + `next task and for the files that this task needs.
• It sleeps.
Name	Use
a.example	C2
` + "```\n  indented\n```\n## The end"

func TestStructure(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r", "  \n"} {
		doc := plain.Read(strings.ReplaceAll(printed, "\n", ending)).Document()
		var kinds []intel.BlockKind
		for _, block := range doc.Blocks {
			kinds = append(kinds, block.Kind)
		}
		want := []intel.BlockKind{intel.Heading, intel.Paragraph, intel.ListItem, intel.TableRow, intel.TableRow, intel.Code, intel.Heading}
		if !slices.Equal(kinds, want) {
			t.Fatalf("%q: got %v", ending, kinds)
		}
		sentence := doc.Sentences[1]
		if !strings.HasSuffix(doc.Slice(sentence), "for the\nnext task and for the files that this task needs.") ||
			doc.PageAt(sentence.Start) != 1 || doc.PageAt(sentence.End) != 2 {
			t.Errorf("%q: the sentence does not cross the page: %q", ending, doc.Slice(sentence))
		}
		if got := doc.Slice(doc.Blocks[4].Cells[1]) + doc.Slice(doc.Blocks[5].Span); got != "C2  indented" {
			t.Errorf("%q: got %q", ending, got)
		}
	}
}

// FuzzRead checks that no letter is lost, and that every one lies in a sentence.
func FuzzRead(f *testing.F) {
	f.Add(printed)
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc := plain.Read(text).Document()
		var inSentences strings.Builder
		for _, sentence := range doc.Sentences {
			inSentences.WriteString(doc.Slice(sentence) + " ")
		}
		if !utf8.ValidString(doc.Text) || letters(inSentences.String()) != letters(doc.Text) {
			t.Fatalf("the sentences do not cover %q", doc.Text)
		}
		// A fence's language and "Page 1 of 2" are dropped on purpose.
		if !strings.Contains(text, "```") && !strings.Contains(text, "Page ") && letters(doc.Text) != letters(text) {
			t.Fatalf("got %q", doc.Text)
		}
	})
}
