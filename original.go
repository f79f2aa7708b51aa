package dossier

import (
	"cmp"
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

// Original is like [Extractor.File], for a report's bytes and what came with them.
func (e *Extractor) Original(ctx context.Context, original *intel.Original) (*intel.Report, error) {
	return e.Reread(ctx, original, "")
}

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
