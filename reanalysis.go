package dossier

import (
	"cmp"
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

// Reread is like [Extractor.Original], for a report that has been given a marking since. The stricter of that and
// the report's own decides whether a language model may see it, as this reading may find a banner that the last one missed.
func (e *Extractor) Reread(ctx context.Context, original *intel.Original, marking intel.TLP) (*intel.Report, error) {
	report, err := stiximport.Import(original, e.catalog, e.config.Allowed, e.now())
	if err == nil {
		return e.signed(report), nil
	} else if !errors.Is(err, stixparse.ErrNotSTIX) {
		return nil, err
	}
	doc, err := e.reader.Read(ctx, original)
	if err != nil {
		return nil, err
	}
	return e.run(ctx, doc, intel.Meanings{}, marking.Stricter(doc.TLP))
}

// Again analyses a report's text anew, with this Extractor's models and catalogue. It encodes
// none of the sentences that the report has vectors for, and hands those on to the new one.
func (e *Extractor) Again(old *intel.Report) (*intel.Report, error) {
	return e.Revise(context.Background(), old, "")
}

// Revise is like [Extractor.Again], with a context for the language model, and the marking that decides whether it may see the report.
// If that is empty, the report's own does.
func (e *Extractor) Revise(ctx context.Context, old *intel.Report, marking intel.TLP) (*intel.Report, error) {
	report, err := e.run(ctx, old.Document, old.Meanings, cmp.Or(marking, old.Document.TLP))
	if err != nil {
		return nil, err
	}
	for i, vector := range report.Meanings.Vectors {
		if vector == nil && old.Meanings.Encoder == report.Meanings.Encoder {
			report.Meanings.Vectors[i] = old.Meanings.Of(i)
		}
	}
	return report, nil
}

// Knowing returns the Extractor as an [Ingester] uses it, which also looks for the names that a function gives for each text.
func (e *Extractor) Knowing(names func(*intel.Document) []intel.Correction) ingest.Analyser {
	knowing := *e
	knowing.pipeline = e.pipeline.Knowing(func(doc *intel.Document) []catalog.Entry { return memory.Entries(names(doc), e.catalog) })
	return taught{&knowing, names}
}

// taught is an Extractor that gives the names which it has learnt their kinds.
type taught struct {
	*Extractor
	names func(*intel.Document) []intel.Correction
}

func (t taught) Reread(ctx context.Context, original *intel.Original, marking intel.TLP) (*intel.Report, error) {
	return t.retype(t.Extractor.Reread(ctx, original, marking))
}

func (t taught) Revise(ctx context.Context, old *intel.Report, marking intel.TLP) (*intel.Report, error) {
	return t.retype(t.Extractor.Revise(ctx, old, marking))
}

// retype leaves a bundle's findings as the bundle states them.
func (t taught) retype(report *intel.Report, err error) (*intel.Report, error) {
	if err != nil || report.Document.Source.Format == stiximport.Format {
		return report, err
	}
	return memory.Retype(report, t.names(report.Document), t.catalog), nil
}
