package dossier

import (
	"context"
	"image"
	"io"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/config"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/extract/procedure"
	"github.com/dossier-cti/dossier/internal/llm"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/read/ocr"
	"github.com/dossier-cti/dossier/internal/read/pdf"
)

// Options configures an [Extractor]. The zero value finds everything.
type Options struct {
	// OnlyIndicators stops after observables, rules and CVEs, and loads no model.
	OnlyIndicators bool
	// Models, from [LoadModels], stand in for the embedded ones. Those that the folder lacks stay as they are.
	Models Models
	// Catalogue, from [LoadCatalogue], stands in for the embedded one.
	Catalogue *Catalogue
	// Config, from [LoadConfig], holds the user's allow-list and names.
	Config Config
	// Time, if set, stands for the time of each analysis, which makes the output repeatable.
	Time time.Time
	// PDFWorker is the command line of a program that calls [ServePDFWorker], such as
	// "dossier pdf-worker". With it, PDFs are parsed in child processes, which is faster.
	// Without it they are parsed in this process, in the same sandbox and under the same limits.
	PDFWorker []string
	// OCR says which pictures are read.
	OCR OCR
	// OCRJobs is how many pictures are read at once, over all reports. It defaults to the number of processors.
	OCRJobs int
	// LLM, from [NewLLM], helps with each report whose marking lets it. [Options.OnlyIndicators] leaves it out.
	LLM *LLM
}

// An Extractor analyses reports. It is safe for concurrent use, and loads its
// catalogue and models when it first needs them.
type Extractor struct {
	catalog  *catalog.Catalog
	config   config.Config
	reader   *read.Reader
	pipeline *extract.Pipeline
	graphs   *procedure.Extractor
	helper   *llm.Reader
	time     time.Time
	version  string
}

// New returns an Extractor. Close it when you are done.
func New(options Options) *Extractor {
	cat := options.Catalogue.facts().WithOwn(options.Config.own.Names)
	e := &Extractor{
		catalog:  cat,
		config:   options.Config.own,
		reader:   read.New(read.Options{PDFWorker: options.PDFWorker, Publishers: cat, OCR: ocr.Mode(options.OCR), OCRJobs: options.OCRJobs}),
		pipeline: extract.New(cat, extract.Options{OnlyIndicators: options.OnlyIndicators, Models: options.Models.set, Allowed: options.Config.own.Allowed}),
		graphs:   procedure.New(options.Models.set.Weights(models.Sentences), options.Models.set.Weights(models.Links)),
		time:     options.Time,
		version:  Version(),
	}
	if options.LLM != nil && !options.OnlyIndicators {
		e.helper = llm.NewReader(options.LLM.client, cat, options.LLM.without)
	}
	return e
}

// File analyses a PDF, HTML, DOCX, Markdown, CSV, text or image file, or takes a STIX
// bundle for what its objects state. Its errors give the cause, not the path.
func (e *Extractor) File(ctx context.Context, path string) (*intel.Report, error) {
	original, err := e.reader.LoadFile(ctx, path)
	return e.analyse(ctx, original, err)
}

// URL downloads and analyses one http or https address. It follows no link in the report.
func (e *Extractor) URL(ctx context.Context, url string) (*intel.Report, error) {
	original, err := e.reader.LoadURL(ctx, url)
	return e.analyse(ctx, original, err)
}

// Read analyses a stream. The name labels the result, and its extension hints at the format.
func (e *Extractor) Read(ctx context.Context, name string, r io.Reader) (*intel.Report, error) {
	original, err := e.reader.LoadStream(ctx, name, r)
	return e.analyse(ctx, original, err)
}

// Original is like [Extractor.File], for a report's bytes and what came with them.
func (e *Extractor) Original(ctx context.Context, original *intel.Original) (*intel.Report, error) {
	return e.Reread(ctx, original, "")
}

// PDFPage draws a page of a PDF, from 1, in the same sandbox that reads it. Unlike the file, a picture has no link or script.
func (e *Extractor) PDFPage(ctx context.Context, pdf []byte, number int) (image.Image, error) {
	return e.reader.PDFPage(ctx, pdf, number)
}

// Close frees the PDF engines, and stops any OCR.
func (e *Extractor) Close() error { return e.reader.Close() }

func (e *Extractor) analyse(ctx context.Context, original *intel.Original, err error) (*intel.Report, error) {
	if err != nil {
		return nil, err
	}
	return e.Original(ctx, original)
}

// run takes the vectors that are known, and the marking that decides whether a language model may see the text.
func (e *Extractor) run(ctx context.Context, doc *intel.Document, known intel.Meanings, marking intel.TLP) (*intel.Report, error) {
	report, err := e.pipeline.Rerun(doc, known)
	if err == nil && e.helper != nil {
		report, err = e.helper.Improve(ctx, e.pipeline, report, marking)
	}
	if err != nil {
		return nil, err
	}
	return e.signed(report), nil
}

func (e *Extractor) signed(report *intel.Report) *intel.Report {
	report.Analysed, report.Versions["dossier"] = e.now(), e.version
	report.Versions["catalogue"] = e.catalog.ID()
	if e.config.Version != "" {
		report.Versions["configuration"] = e.config.Version
	}
	return report
}

func (e *Extractor) now() time.Time {
	if e.time.IsZero() {
		return time.Now().UTC().Truncate(time.Millisecond)
	}
	return e.time.UTC()
}

// ServePDFWorker parses PDFs for an [Extractor] in the parent process, until in ends. See [Options].
func ServePDFWorker(in io.Reader, out io.Writer) error { return pdf.Serve(in, out) }
