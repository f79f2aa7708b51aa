// Package docx reads Word documents. Their XML is streamed, so memory follows the text and not the markup.
package docx

import (
	"cmp"
	"context"
	"errors"

	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/metadata"
	"github.com/dossier-cti/dossier/internal/read/ocr"
)

// ErrNotWord is the error for a sound ZIP archive that is no Word document.
var ErrNotWord = errors.New("it is not a Word document")

// Read drafts a DOCX file.
func Read(ctx context.Context, data []byte, limits limit.Limits, reader *ocr.Reader) (*draft.Draft, error) {
	a, err := openArchive(data, limits.UnpackedBytes)
	if err != nil {
		return nil, err
	}
	main := a.mainPart()
	if main == "" {
		return nil, cmp.Or(a.err, ErrNotWord)
	}
	d := &draft.Draft{}
	related, parts := a.relations(main)
	b := &bodyReader{archive: a, parts: parts, styles: readStyles(a, related["styles"]), notes: map[string][]block{}, limits: limits}
	for _, part := range append(related["footnotes"], related["endnotes"]...) {
		b.readNotes(part)
	}
	for _, part := range append(related["header"], related["footer"]...) {
		for _, margin := range b.readPart(part) {
			if text := margin.plainText(); text != "" {
				d.Margins = append(d.Margins, text)
			}
		}
	}
	blocks := b.readPart(main)
	readProperties(a, d)
	if a.err != nil {
		return nil, a.err
	}
	if b.embedded {
		d.Unread(0, "it embeds another document, which Word converts only on opening; save it again from Word")
	}
	if related["package"] != nil || related["oleObject"] != nil {
		d.Unread(0, "a spreadsheet or other file is embedded in it; save that from Word as CSV, DOCX or PDF")
	}
	if err := b.readPictures(ctx, blocks, reader); err != nil {
		return nil, err
	}
	write(d, blocks)
	if d.Len() == 0 && b.pictures && d.Document().Unread == nil {
		d.Unread(0, "it holds pictures but no text")
	}
	return d, nil
}

// readProperties lets the company stand for the publisher, and else the author.
func readProperties(a *archive, d *draft.Draft) {
	values := map[string]string{}
	for _, part := range []string{"docProps/core.xml", "docProps/app.xml"} {
		a.read(part, func(p *parser) {
			for e := range p.children() {
				values[e.name] = p.text()
			}
		})
	}
	d.Properties.Title = values["title"]
	d.Properties.Publisher = cmp.Or(values["Company"], values["creator"])
	d.Properties.Published = metadata.ParseDate(values["created"])
}
