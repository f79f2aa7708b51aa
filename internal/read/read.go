// Package read turns a file, a download or a stream into a Document. It tells
// the format from the content and hands the work to that format's package.
//
// An error is one line that gives the cause and, where there is one, the
// remedy. It does not name the input, which the caller knows.
package read

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/docx"
	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/read/html"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/markdown"
	"github.com/dossier-cti/dossier/internal/read/metadata"
	"github.com/dossier-cti/dossier/internal/read/ocr"
	"github.com/dossier-cti/dossier/internal/read/pdf"
	"github.com/dossier-cti/dossier/internal/read/plain"
	"github.com/dossier-cti/dossier/internal/read/raster"
	"github.com/dossier-cti/dossier/internal/read/sheet"
)

// Options configures a Reader.
type Options struct {
	// Limits bounds each input. The zero value stands for [limit.Default].
	Limits limit.Limits
	// PDFWorker is the command that runs the PDF engine in a process of its own.
	PDFWorker []string
	// Publishers recognises known publishers. It may be nil.
	Publishers metadata.Publishers
	// OCR says which pictures are read, and OCRJobs how many at once.
	OCR     ocr.Mode
	OCRJobs int
}

// A Reader reads reports. It is safe for concurrent use.
type Reader struct {
	limits     limit.Limits
	publishers metadata.Publishers
	pdf        *pdf.Reader
	ocr        *ocr.Reader
	fetcher    *fetch.Client
}

// New returns a Reader. It starts nothing until an input needs it.
func New(options Options) *Reader {
	if options.Limits == (limit.Limits{}) {
		options.Limits = limit.Default()
	}
	pictures := ocr.NewReader(ocr.Options{Mode: options.OCR, Jobs: options.OCRJobs, Limits: options.Limits})
	return &Reader{
		limits:     options.Limits,
		publishers: options.Publishers,
		pdf:        pdf.NewReader(pdf.Options{Limits: options.Limits, Worker: options.PDFWorker, OCR: pictures}),
		ocr:        pictures,
		fetcher:    fetch.New(options.Limits),
	}
}

// PDFPage returns a picture of a PDF's page, from 1.
func (r *Reader) PDFPage(ctx context.Context, data []byte, number int) (image.Image, error) {
	return r.pdf.Draw(ctx, data, number)
}

// Close stops the PDF workers and OCR.
func (r *Reader) Close() error {
	r.ocr.Close()
	return r.pdf.Close()
}

// File reads the file at path.
func (r *Reader) File(ctx context.Context, path string) (*intel.Document, error) {
	original, err := r.LoadFile(ctx, path)
	return r.readLoaded(ctx, original, err)
}

// URL downloads and reads one http or https address.
func (r *Reader) URL(ctx context.Context, url string) (*intel.Document, error) {
	original, err := r.LoadURL(ctx, url)
	return r.readLoaded(ctx, original, err)
}

// Stream reads in to its end. The name becomes the document's source, and its extension is a hint.
func (r *Reader) Stream(ctx context.Context, name string, in io.Reader) (*intel.Document, error) {
	original, err := r.LoadStream(ctx, name, in)
	return r.readLoaded(ctx, original, err)
}

func (r *Reader) readLoaded(ctx context.Context, original *intel.Original, err error) (*intel.Document, error) {
	if err != nil {
		return nil, err
	}
	return r.Read(ctx, original)
}

// Read reads an original. It follows none of its links.
func (r *Reader) Read(ctx context.Context, in *intel.Original) (doc *intel.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			doc, err = nil, fmt.Errorf("the reader failed on it, which is a bug in Dossier: %q", fmt.Sprint(cause))
		}
	}()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	found, err := identify(in)
	if err != nil {
		return nil, err
	}
	d, err := r.parse(ctx, found)
	if err != nil {
		return nil, err
	}
	if d.Len() > r.limits.TextBytes {
		return nil, limit.Exceeded("its text", int64(r.limits.TextBytes))
	}
	if found.undecoded > 0 {
		d.Unread(0, fmt.Sprintf("%d of its characters could not be decoded; save it as UTF-8", found.undecoded))
	}
	if found.format == formatHTML && stopsShort(found.text) {
		d.Unread(0, "the end of the page, as the file stops before its closing tags")
	}
	if in.URL != "" {
		d.Stated.URL = in.URL
	}
	doc = d.Document()
	if doc.Text == "" && len(doc.Unread) == 0 {
		if found.format == formatHTML {
			return nil, errors.New("it holds no text; if scripts build the page, save it from a browser and give the file")
		}
		return nil, errors.New("it holds no text")
	}
	doc.Source.Format = string(found.format)
	doc.Metadata = metadata.Find(doc, d, r.publishers)
	Attribute(doc, in)
	return doc, nil
}

func (r *Reader) parse(ctx context.Context, c content) (*draft.Draft, error) {
	// The source of a page is mostly markup, so only its result is held against the limit.
	if c.format != formatHTML && len(c.text) > r.limits.TextBytes {
		return nil, limit.Exceeded("its text", int64(r.limits.TextBytes))
	}
	if c.format != formatHTML && lineEnds(c.text) > r.limits.Lines {
		return nil, fmt.Errorf("it has more than the limit of %d lines", r.limits.Lines)
	}
	if c.format != formatHTML && cellEnds(c) > r.limits.Cells {
		return nil, fmt.Errorf("it has more than the limit of %d table cells", r.limits.Cells)
	}
	switch c.format {
	case formatPDF:
		return r.pdf.Read(ctx, c.data)
	case formatDOCX:
		d, err := docx.Read(ctx, c.data, r.limits, r.ocr)
		if errors.Is(err, docx.ErrNotWord) {
			return nil, unknownType(mimetype.Detect(c.data))
		}
		return d, err
	case formatImage:
		return raster.Read(ctx, c.data, r.limits, r.ocr)
	case formatHTML:
		return html.Read(c.text)
	case formatMarkdown:
		return markdown.Read(c.text)
	case formatCSV:
		return sheet.Read(c.text)
	default:
		return plain.Read(c.text), nil
	}
}

func lineEnds(text string) int {
	return max(strings.Count(text, "\n"), strings.Count(text, "\r")) + strings.Count(text, "\f")
}

// cellEnds counts the marks that could divide cells.
func cellEnds(c content) int {
	ends := strings.Count(c.text, "\t") + strings.Count(c.text, "|")
	if c.format == formatCSV {
		return max(ends, strings.Count(c.text, ","), strings.Count(c.text, ";"))
	}
	return ends
}
