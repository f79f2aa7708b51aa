package extract_test

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/read/docx/docxtest"
	"github.com/dossier-cti/dossier/internal/read/ocr"
)

// FuzzQuotations takes a file through its reader and the extractors, and holds each finding to the text at its offsets.
func FuzzQuotations(f *testing.F) {
	const story = "APT28 sent a phishing mail to banks in Poland. It then dropped Win32/Agent.AB, which calls hxxp://héron[.]example/a.exe (CVE-2020-1234)."
	names := []string{"a.txt", "a.md", "a.html", "a.csv", "a.docx"}
	for i, seed := range []string{
		story + "\n\nIOCs\n\na.exe\t" + md5A + "\f" + `HKCU\Software\Heron mutex: "hr0n" C:\A b\c.dll`,
		"# Heron\n\n**" + story + "**\n\n|MD5|Mutex|\n|-|-|\n|" + md5A + "|hr0n_1|\n\n```\nrule A { condition: true }\n```",
		"<h1>Heron</h1><p>" + story + "<table><tr><td>a.heron-sy<br>nc[.]example<td>a@b.example</table>",
		"type;value\nip;198.51.100[.]7\nnote;\"" + story + "\"",
		docxtest.Paragraph(story) + docxtest.PageBreak + docxtest.Table([]string{"MD5"}, []string{md5A}),
	} {
		f.Add(uint8(i), []byte(seed))
	}
	reader := read.New(read.Options{OCR: ocr.Off})
	pipeline := extract.New(catalog.Embedded(), extract.Options{})
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		name := names[int(format)%len(names)]
		if name == "a.docx" {
			data = docxtest.New(string(data))
		} else if bytes.Contains(data, []byte("%PDF-")) {
			t.Skip("PDFium is not ours")
		}
		doc, err := reader.Read(t.Context(), &intel.Original{FileName: name, Data: data})
		if err != nil {
			return
		}
		report, err := pipeline.Run(doc)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range evidenceIn(report) {
			if e.Quote != doc.Slice(e.Span) || !e.Contains(e.Match) || e.Match.Len() <= 0 || !utf8.ValidString(e.Quote) || !utf8.ValidString(doc.Slice(e.Match)) {
				t.Fatalf("%+v is misplaced in %q", e, doc.Text)
			}
		}
	})
}

func evidenceIn(r *intel.Report) (all []intel.Evidence) {
	for _, o := range r.Observables {
		all = append(all, o.Evidence...)
	}
	for _, rule := range r.Rules {
		all = append(all, rule.Evidence...)
	}
	for _, e := range r.Entities {
		all = append(all, e.Evidence...)
	}
	for _, t := range r.Techniques {
		all = append(all, t.Evidence...)
	}
	for _, relation := range r.Relations {
		all = append(all, relation.Evidence...)
	}
	return all
}
