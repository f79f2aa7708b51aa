package pdf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
)

const (
	regular, bold, mono, remapped = pdftest.Regular, pdftest.Bold, pdftest.Mono, pdftest.Remapped

	hashA = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
	hashB = "60303ae22b998861bce3b28f33eec1be758a213c86c93c076dbe9f558c11c752"
	hashC = "fd61a03af4f77d870fc21e05e7e80678095c92d808cfb3b5c279ee04c74aca13"
)

// A drawing is a document and the outline that it should give.
type drawing struct {
	draw func(d *pdftest.Document)
	want []string
}

func checkDrawings(t *testing.T, drawings map[string]drawing) {
	t.Helper()
	r := newReader(t, options(limit.Default()))
	for name, c := range drawings {
		t.Run(name, func(t *testing.T) {
			var d pdftest.Document
			c.draw(&d)
			if got := outline(mustRead(t, r, d.Bytes())); !slices.Equal(got, c.want) {
				t.Errorf("\n got %q\nwant %q", got, c.want)
			}
		})
	}
}

func prose(topic string, lines int) []string {
	text := make([]string, lines)
	for i := range text {
		text[i] = fmt.Sprintf("the %s was seen on host %d and then", topic, i)
	}
	return text
}

func TestBlocks(t *testing.T) {
	left, right := prose("loader", 5), prose("stealer", 5)
	columns := []string{"heading1: A title that runs across both of the columns", "paragraph: " + strings.Join(append(left, right...), "\n")}
	rule := []string{"rule Demo {", "    strings:", `        $a    = "one"`, "", "    condition:", "        $a", "}"}

	checkDrawings(t, map[string]drawing{
		"headings, paragraphs and items": {func(d *pdftest.Document) {
			d.Page().Text(72, 130, bold, 20, "Report").Text(72, 170, bold, 14, "Delivery").
				Lines(72, 200, regular, 10, "The loader arrives by mail and then calls update-", "check.example for more.", "", "It stays.").
				Text(72, 270, bold, 10, "Tools").
				Text(80, 290, regular, 10, "•").Lines(98, 290, regular, 10, "A scanner that maps the whole network of the", "victim").
				Text(80, 314, regular, 10, "•").Text(98, 314, regular, 10, "A proxy")
		}, []string{
			"heading1: Report", "heading2: Delivery",
			"paragraph: The loader arrives by mail and then calls update-\ncheck.example for more.", "paragraph: It stays.",
			"heading3: Tools", "item: A scanner that maps the whole network of the\nvictim", "item: A proxy",
		}},
		"two columns": {func(d *pdftest.Document) {
			d.Page().Text(72, 130, bold, 18, columns[0][10:]).Lines(72, 170, regular, 10, left...).Lines(280, 170, regular, 10, right...)
		}, columns},
		"two columns drawn line by line": {func(d *pdftest.Document) {
			p := d.Page().Text(72, 130, bold, 18, columns[0][10:])
			for i := range left {
				p.Text(72, 170+12*float64(i), regular, 10, left[i]).Text(280, 170+12*float64(i), regular, 10, right[i])
			}
		}, columns},
		"a paragraph across pages": {func(d *pdftest.Document) {
			d.Page().Lines(72, 600, regular, 10, left...)
			d.Page().Lines(72, 130, regular, 10, "it left.")
		}, []string{"paragraph: " + strings.Join(left, "\n") + "\nit left."}},
		"code across pages": {func(d *pdftest.Document) {
			d.Page().Text(72, 570, regular, 10, "This rule finds the loader:").Lines(72, 600, mono, 10, rule[:5]...)
			d.Page().Lines(72, 130, mono, 10, rule[5:]...)
		}, []string{"paragraph: This rule finds the loader:", "code: " + strings.Join(rule, "\n")}},
		"a Sigma rule in a proportional font": {func(d *pdftest.Document) {
			d.Page().Lines(72, 130, regular, 10, "title: Demo", "detection:", "  selection:", "    Image: a.exe", "  condition: selection", "level: high")
		}, []string{"code: title: Demo\ndetection:\n  selection:\n    Image: a.exe\n  condition: selection\nlevel: high"}},
		"a page turned on its side": {func(d *pdftest.Document) {
			d.Page().Raw("0 1 -1 0 792 0 cm").Lines(72, 300, regular, 10, left...)
		}, []string{"paragraph: " + strings.Join(left, "\n")}},
	})
}

func TestWords(t *testing.T) {
	line := func(operators string) func(*pdftest.Document) {
		return func(d *pdftest.Document) { d.Page().Raw("BT /Helvetica 10 Tf 72 600 Td " + operators + " ET") }
	}
	checkDrawings(t, map[string]drawing{
		"kerning in a hash":         {line(fmt.Sprintf("[(%s) -300 (%s) -180 (%s)] TJ", hashA[:9], hashA[9:40], hashA[40:])), []string{"paragraph: " + hashA}},
		"kerning in an address":     {line("[(see evil) -170 (.example and 192.0.2.1) -170 (7)] TJ"), []string{"paragraph: see evil.example and 192.0.2.17"}},
		"spaces that are only gaps": {line("[(a) -220 (bad) -220 (face) -220 (in) -220 (2024)] TJ"), []string{"paragraph: a bad face in 2024"}},
		"a footnote mark":           {line("(from 192.0.2.1) Tj /Helvetica 6 Tf 70 4 Td (7) Tj"), []string{"paragraph: from 192.0.2.1 7"}},
		"a false bold":              {line("(all good) Tj 0.6 0 Td (all) Tj ( good) Tj"), []string{"paragraph: all good"}},
		"ligatures and other scripts": {func(d *pdftest.Document) {
			d.Remap = map[byte]string{'F': "ﬁ", 'L': "ﬄ", 'U': "ü", 'A': "攻", 'B': "撃", 'C': "공", 'D': "𠮷"}
			d.Page().Text(72, 130, remapped, 10, "Fle oLine fUr AB C D")
		}, []string{"paragraph: file offline für 攻撃 공 𠮷"}},
	})
}
