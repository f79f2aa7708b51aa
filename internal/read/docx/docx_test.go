package docx_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/dossier-cti/dossier/internal/read/docx"
	"github.com/dossier-cti/dossier/internal/read/docx/docxtest"
	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/ocr"
)

func readWithin(t *testing.T, data []byte, limits limit.Limits) (*draft.Draft, error) {
	return docx.Read(t.Context(), data, limits, ocr.NewReader(ocr.Options{Mode: ocr.Off}))
}

func read(t *testing.T, data []byte) *draft.Draft {
	t.Helper()
	d, err := readWithin(t, data, limit.Default())
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func tag(name string, contents ...string) string {
	return "<w:" + name + ">" + strings.Join(contents, "") + "</w:" + name + ">"
}

func formatted(properties, text string) string {
	return tag("r", tag("rPr", properties), tag("t", text))
}

func cell(properties, text string) string {
	return tag("tc", tag("tcPr", properties), docxtest.Paragraph(text))
}

func TestBody(t *testing.T) {
	const mono, rule, tall = `<w:rFonts w:ascii="Consolas"/>`, `<w:tcBorders><w:bottom/></w:tcBorders>`, `<w:trPr><w:trHeight/></w:trPr>`
	box := tag("txbxContent", docxtest.Paragraph("boxed"))
	ruled := tag("tr", tall, cell(rule, ""), cell(rule, ""))
	for _, c := range []struct{ body, want string }{
		{docxtest.Styled("Heading2", "A") + docxtest.Styled("ListBullet", "b") + tag("p", tag("pPr", tag("numPr", `<w:numId w:val="3"/>`)), docxtest.Run("c")), "heading:A|item:b|item:c"},
		{tag("p", formatted(`<w:sz w:val="32"/>`, "A")) + docxtest.Paragraph("Some text."), "heading:A|paragraph:Some text."},
		{docxtest.Paragraph("Text") + tag("p", formatted(mono, "a {")) + tag("p") + docxtest.Styled("Code", "  b }"), "paragraph:Text|code:a {\n\n  b }"},
		{tag("p", docxtest.Run("bad"), `<w:r><w:noBreakHyphen/><w:softHyphen/></w:r>`, tag("hyperlink", docxtest.Run("host")), tag("ins", docxtest.Run(".example"))), "paragraph:bad-host.example"},
		{tag("p", docxtest.Run("a"), tag("del", docxtest.Run("b")), tag("moveFrom", docxtest.Run("c")), tag("r", tag("instrText", "PAGE")), formatted("<w:vanish/>", "d")), "paragraph:a"},
		{tag("p", docxtest.Run("203.0.113.7"), formatted(`<w:vertAlign w:val="superscript"/>`, "4")), "paragraph:203.0.113.7 4"},
		{tag("p", docxtest.Run("a"), "<mc:AlternateContent><mc:Choice>"+box+"</mc:Choice><mc:Fallback>"+box+"</mc:Fallback></mc:AlternateContent>"), "paragraph:a|paragraph:boxed"},
		{tag("sdt", tag("sdtContent", docxtest.Table([]string{"A", "B"}, []string{"c", ""}))), "table-head:A\tB|table-row:c\t"},
		{tag("tbl", tag("tr", cell(`<w:gridSpan w:val="2"/>`, "a"), cell("", "b"))), "table-row:a\t\tb"},
		{tag("tbl", tag("tr", cell("", "a"), tag("tc", docxtest.Table([]string{"B", "C"})))), "paragraph:a|table-head:B\tC"},
		{
			tag("tbl", ruled, tag("tr", tall, cell(`<w:tcBorders><w:right/></w:tcBorders>`, "Key"), cell("", `HKCU\Soft`)),
				tag("tr", tall, cell(`<w:vMerge/><w:tcBorders><w:right/></w:tcBorders>`, ""), cell("", `ware`)), ruled),
			"table-row:Key\tHKCU\\Soft\nware",
		},
	} {
		if got := outline(read(t, docxtest.New(c.body))); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.body, got, c.want)
		}
	}
}

func TestDiagramsEmbeddedFilesAndUTF16(t *testing.T) {
	const relation = `<Relationship Id="%s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%[1]s" Target="%s"/>`
	body := `<?xml version="1.0" encoding="UTF-16"?>` + tag("document", tag("p", docxtest.Run("Café"), tag("drawing", `<dgm:relIds r:dm="diagramData"/>`)))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(body)
	d := read(t, docxtest.Zip(map[string]string{
		"word/document.xml":       wide,
		"word/diagrams/data1.xml": `<dgm:dataModel><dgm:ptLst><dgm:pt><dgm:t><a:p><a:r><a:t>loader</a:t></a:r></a:p></dgm:t></dgm:pt></dgm:ptLst></dgm:dataModel>`,
		"word/_rels/document.xml.rels": "<Relationships>" + fmt.Sprintf(relation, "diagramData", "diagrams/data1.xml") +
			fmt.Sprintf(relation, "package", "embeddings/iocs.xlsx") + "</Relationships>",
	}))
	if gaps := d.Document().Unread; outline(d) != "paragraph:Café|paragraph:loader" || len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "embedded") {
		t.Errorf("got %q and %+v", outline(d), gaps)
	}
}

func TestOtherParts(t *testing.T) {
	d := read(t, docxtest.Document{
		Body:      docxtest.Styled("Mine", "A") + tag("p", docxtest.Run("b"), `<w:r><w:footnoteReference w:id="2"/></w:r>`) + docxtest.Paragraph("c"),
		Styles:    `<w:style w:styleId="Mine"><w:basedOn w:val="Titre1"/></w:style><w:style w:styleId="Titre1"><w:name w:val="heading 1"/><w:basedOn w:val="Mine"/></w:style>`,
		Footnotes: `<w:footnote w:id="2">` + docxtest.Paragraph("note") + `</w:footnote>`,
		Header:    docxtest.Paragraph("TLP:RED"), Footer: docxtest.Paragraph("Harbour"), Title: "Moth", Creator: "Ann",
	}.Bytes())
	if outline(d) != "heading:A|paragraph:b|paragraph:note|paragraph:c" || !slices.Equal(d.Margins, []string{"TLP:RED", "Harbour"}) ||
		d.Properties.Title != "Moth" || d.Properties.Publisher != "Ann" {
		t.Errorf("got %q, %q, %+v", outline(d), d.Margins, d.Properties)
	}
}

func TestPages(t *testing.T) {
	const rendered = `<w:r><w:lastRenderedPageBreak/></w:r>`
	doc := read(t, docxtest.New(docxtest.Paragraph("one"), docxtest.PageBreak, tag("p", rendered, docxtest.Run("two bad.exa"), rendered, docxtest.Run("mple three")))).Document()
	for word, want := range map[string]int{"one": 1, "two": 2, "bad.example": 2, "three": 3} {
		if at := strings.Index(doc.Text, word); at < 0 || doc.PageAt(at) != want {
			t.Errorf("%s is not on page %d of %+v", word, want, doc)
		}
	}
	if doc := read(t, docxtest.New(docxtest.Paragraph("Cover"), docxtest.PageBreak, docxtest.Paragraph(strings.Repeat("word ", 5000)))).Document(); doc.Pages != nil {
		t.Errorf("pages were guessed: %v", doc.Pages)
	}
}

func TestRunningLinesInTheBodyBecomeMargins(t *testing.T) {
	var body string
	for _, n := range "12345" {
		body += docxtest.Paragraph("203.0.113."+string(n)) + docxtest.Paragraph("Page "+string(n)+" of 5") + docxtest.PageBreak
	}
	d := read(t, docxtest.New(body))
	if got := outline(d); strings.Contains(got, "Page") || strings.Count(got, "203.") != 5 || len(d.Margins) != 1 {
		t.Errorf("got %q, %q", got, d.Margins)
	}
}

func TestRefusals(t *testing.T) {
	limits := limit.Default()
	limits.UnpackedBytes, limits.TextBytes = 20<<20, 1000
	for want, data := range map[string][]byte{
		"unpacked content": docxtest.New(strings.Repeat(" ", 21<<20)),
		"times its size":   docxtest.New(strings.Repeat(" ", 17<<20)),
		"its text":         docxtest.New(strings.Repeat("<w:p/>", 1000)),
		"nested":           docxtest.New(strings.Repeat("<w:sdt>", 1000)),
		"damaged":          docxtest.Zip(map[string]string{"word/document.xml": "<w:document><w:body><w:p>"}),
		"not a Word":       docxtest.Zip(map[string]string{"xl/workbook.xml": "<workbook/>"}),
	} {
		if _, err := readWithin(t, data, limits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzBody checks that no later markup loses a paragraph, and that pages are numbered in order.
func FuzzBody(f *testing.F) {
	f.Add(docxtest.PageBreak + docxtest.Table([]string{"a", "b"}) + docxtest.Styled("Code", "c") + `<w:p><w:pPr><w:sectPr/></w:pPr></w:p><w:sectPr/>`)
	f.Add("</a></a><a>")
	f.Fuzz(func(t *testing.T, rest string) {
		d, err := readWithin(t, docxtest.New(docxtest.Paragraph("bad[.]example"), rest), limit.Default())
		if err != nil {
			return
		}
		doc := d.Document()
		if !strings.HasPrefix(doc.Text, "bad[.]example") || len(doc.Pages) > 0 && doc.Pages[len(doc.Pages)-1].Number != len(doc.Pages) {
			t.Errorf("got %+v", doc)
		}
	})
}

// outline shows each block as its kind and text.
func outline(d *draft.Draft) string {
	doc := d.Document()
	var blocks []string
	for _, b := range doc.Blocks {
		blocks = append(blocks, string(b.Kind)+":"+doc.Slice(b.Span))
	}
	return strings.Join(blocks, "|")
}
