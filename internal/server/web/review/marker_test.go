package review

import (
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
)

// The page finds a selection's offsets by counting as this does. Wherever it may count to, it must be in step with the text.
func TestCountingTheMarkupGivesTheTextsOffsets(t *testing.T) {
	pieces := []string{" ", " ", "\n", ",", "Zürich", "🦆", "\u200b", "<b>", "&amp;", `"`, "http://a.example.com/x", "b(.)com", "c [.] net", "198.51.100.7", "d@e.org"}
	rapid.Check(t, func(t *rapid.T) {
		var text string
		var named []mention
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12).Draw(t, "pieces") {
			if rapid.Bool().Draw(t, "named") {
				named = append(named, mention{Span: intel.Span{Start: len(text), End: len(text) + len(piece)}, ids: []string{strconv.Itoa(len(text))}})
			}
			text += piece
		}
		var b strings.Builder
		(&marker{&intel.Document{Text: text}, named}).unit(&b, intel.Span{End: len(text)})
		page, err := html.Parse(strings.NewReader(b.String()))
		if err != nil {
			t.Fatal(err)
		}
		at, marks := 0, 0
		for node := range page.Descendants() {
			switch {
			case node.Data == "mark" && node.Type == html.ElementNode:
				if marks++; node.Attr[1].Val != strconv.Itoa(at) {
					t.Fatalf("the mark of %s stands at %d in %s", node.Attr[1].Val, at, &b)
				}
			case isStretch(node):
				n, _ := strconv.Atoi(node.Attr[0].Val)
				at += n
			case node.Type == html.TextNode && !isStretch(node.Parent):
				if !strings.HasPrefix(text[at:], node.Data) {
					t.Fatalf("%q does not stand at %d in %s", node.Data, at, &b)
				}
				at += len(node.Data)
			}
		}
		if at != len(text) || marks != len(named) || strings.Contains(b.String(), "http://") {
			t.Fatalf("%d of %d bytes and %d of %d marks in %s", at, len(text), marks, len(named), &b)
		}
	})
}

func isStretch(node *html.Node) bool { return len(node.Attr) > 0 && node.Attr[0].Key == "data-bytes" }
