package review

import (
	"context"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
)

// A marker writes a document's sentences with their mentions. It must be given them in order.
//
// The page finds the byte offsets of a selection by counting from the start of its sentence. So a template,
// which adds space as it likes, cannot write them, and each stretch that defanging changes states its first length.
type marker struct {
	doc      *intel.Document
	mentions []mention
}

// units writes sentences or cells, and the space between them.
func (m *marker) units(spans ...intel.Span) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		var b strings.Builder
		for i, span := range spans {
			if i > 0 {
				b.WriteString(html.EscapeString(inert.Defang(m.doc.Text[spans[i-1].End:span.Start])))
			}
			m.unit(&b, span)
		}
		_, err := io.WriteString(w, b.String())
		return err
	})
}

func (m *marker) unit(b *strings.Builder, span intel.Span) {
	marks, tags := m.take(span)
	text := m.doc.Slice(span)
	var cuts []int
	for _, mark := range marks {
		cuts = append(cuts, mark.Start, mark.End)
	}
	if inert.Defang(text) != text {
		cuts = append(cuts, wordEdges(text)...)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	parts := inert.DefangParts(text, cuts)

	fmt.Fprintf(b, `<span class="s" data-at="%d-%d">`, span.Start, span.End)
	start := 0
	for i, end := range append(cuts, len(text)) {
		if len(marks) > 0 && start == marks[0].Start && end > start {
			fmt.Fprintf(b, `<mark data-kind="%s" data-for="%s">`, html.EscapeString(marks[0].kind), html.EscapeString(strings.Join(marks[0].ids, " ")))
		}
		writeCounted(b, parts[i], text[start:end])
		if len(marks) > 0 && end == marks[0].End {
			b.WriteString("</mark>")
			marks = marks[1:]
		}
		start = end
	}
	b.WriteString("</span>")
	for _, tag := range tags {
		fmt.Fprintf(b, `<span class="tag" data-kind="technique" data-for="%s" data-label="%s"></span>`, html.EscapeString(tag.ids[0]), html.EscapeString(tag.tag))
	}
}

// take removes the mentions that start before a span's end. Its marks count from the span's start, and none overlaps another.
func (m *marker) take(span intel.Span) (marks, tags []mention) {
	done := 0
	for ; len(m.mentions) > 0 && m.mentions[0].Start < span.End; m.mentions = m.mentions[1:] {
		next := m.mentions[0]
		next.Start, next.End = next.Start-span.Start, min(next.End, span.End)-span.Start
		if next.tag != "" {
			if !slices.ContainsFunc(tags, func(t mention) bool { return t.tag == next.tag }) {
				tags = append(tags, next)
			}
		} else if next.Start >= done && next.Len() > 0 {
			marks, done = append(marks, next), next.End
		}
	}
	return marks, tags
}

// wordEdges returns the offsets before and after each space, unless that stands inside an address.
func wordEdges(text string) (edges []int) {
	var around []int
	for i := range len(text) {
		if c := text[i]; c == ' ' || c == '\n' || c == '\t' {
			around = append(around, i, i+1)
		}
	}
	parts := inert.DefangParts(text, around)
	for i := 0; i < len(around); i += 2 {
		if parts[i+1] != "" {
			edges = append(edges, around[i], around[i+1])
		}
	}
	return edges
}

// writeCounted writes what is shown for a stretch of the text. Where the two differ, it notes the length in the text.
func writeCounted(b *strings.Builder, shown, original string) {
	if shown == original {
		b.WriteString(html.EscapeString(shown))
		return
	}
	head, tail, shorter := 0, 0, min(len(shown), len(original))
	for head < shorter && shown[head] == original[head] && shown[head] < utf8.RuneSelf {
		head++
	}
	for ; head+tail < shorter; tail++ {
		if c := shown[len(shown)-1-tail]; c != original[len(original)-1-tail] || c >= utf8.RuneSelf {
			break
		}
	}
	fmt.Fprintf(b, `%s<span data-bytes="%d">%s</span>%s`, html.EscapeString(shown[:head]), len(original)-head-tail,
		html.EscapeString(shown[head:len(shown)-tail]), html.EscapeString(shown[len(shown)-tail:]))
}
