package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/parallel"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
	"github.com/dossier-cti/dossier/models/cves"
)

type call func(context.Context, *trial) error

// A probe holds what lasts between calls.
type probe struct {
	full, indicators *dossier.Extractor
	bases            map[string]*dossier.Base
	encoder          func() (*meaning.Encoder, error)
	cves             func() (*infer.Model, error)
}

func newProbe(pdfWorker []string) *probe {
	return &probe{
		full:       dossier.New(dossier.Options{PDFWorker: pdfWorker}),
		indicators: dossier.New(dossier.Options{PDFWorker: pdfWorker, OnlyIndicators: true, OCR: dossier.OCROff}),
		bases:      map[string]*dossier.Base{},
		encoder:    sync.OnceValues(meaning.Embedded),
		cves:       sync.OnceValues(func() (*infer.Model, error) { return infer.Decode(cves.Weights()) }),
	}
}

func (p *probe) calls() map[string]call {
	return map[string]call{
		"indicators": extract(p.indicators),
		"analyse":    extract(p.full),
		"ingest":     p.ingest,
		"export":     write,
		"accept":     accept,
		"publish":    publish,
		"exposure":   exposure,
		"procedure": func(ctx context.Context, t *trial) error {
			return discard(p.full.Procedures().File(ctx, t.args[0]))
		},
		"search": func(ctx context.Context, t *trial) error {
			_, _, err := t.Search(ctx, t.args[0], dossier.SearchOptions{})
			return err
		},
		"rank": func(ctx context.Context, t *trial) error {
			_, _, err := t.Rank(ctx, dossier.RankOptions{})
			return err
		},
		"ask": func(ctx context.Context, t *trial) error {
			return discard(t.Ask(ctx, t.args[0], dossier.AskOptions{}))
		},
		"show": func(ctx context.Context, t *trial) error {
			return discard(t.Profiles(ctx, t.args[0], dossier.ProfileOptions{}))
		},
		"match": func(ctx context.Context, t *trial) error {
			return discard(t.Match(ctx, dossier.Incident{Items: t.args}, dossier.MatchOptions{}))
		},
		"review": func(ctx context.Context, t *trial) error { return discard(t.Review(ctx, t.args[0])) },
		"cve":    func(ctx context.Context, t *trial) error { return discard(t.CVEs(ctx, t.args[0])) },

		// These three are no part of the API. They are the models alone, as their peers are.
		"encode": p.encode,
		"rate":   p.describe(func(m *infer.Model, text string) { m.Ratings.Rate(text, wording.Read(text)) }),
		"infer":  p.describe(func(m *infer.Model, text string) { m.Read(text) }),
	}
}

func discard[T any](_ T, err error) error { return err }

// extract takes files, and writes their STIX.
func extract(extractor *dossier.Extractor) call {
	return func(ctx context.Context, t *trial) error {
		return each(t.args, func(path string) error {
			report, err := extractor.File(ctx, path)
			if err != nil {
				return err
			}
			return stix.Write(io.Discard, report)
		})
	}
}

func (p *probe) ingest(ctx context.Context, t *trial) error {
	ingester, err := dossier.NewIngester(t.Base, p.full)
	if err != nil {
		return err
	}
	return each(t.args, func(path string) error { return discard(ingester.File(ctx, path)) })
}

// each works on a file on every core, as the command does.
func each(paths []string, do func(path string) error) error {
	return errors.Join(parallel.Map(paths, do)...)
}

// write takes a report's id and a format.
func write(ctx context.Context, t *trial) error {
	formats := export.Formats(summary.Options{})
	format := formats[slices.IndexFunc(formats, func(f export.Format) bool { return f.Name == t.args[1] })]
	return format.WriteAll(io.Discard, func(yield func(*intel.Report, error) bool) { yield(t.Report(ctx, t.args[0])) })
}

// accept takes a report's id, and those of its findings.
func accept(ctx context.Context, t *trial) error {
	review, err := t.Review(ctx, t.args[0])
	if err != nil {
		return err
	}
	var edits []intel.Edit
	for _, finding := range t.args[1:] {
		edits = append(edits, intel.Edit{Action: intel.EditAccept, Finding: finding})
	}
	t.prepared()
	return discard(t.Edit(ctx, t.args[0], review.Revision, edits...))
}

func publish(ctx context.Context, t *trial) error {
	review, err := t.Review(ctx, t.args[0])
	if err != nil {
		return err
	}
	t.prepared()
	return discard(t.Publish(ctx, t.args[0], review.Revision))
}

func exposure(ctx context.Context, t *trial) error {
	network, err := dossier.ReadNetwork(ctx, t.args...)
	if err != nil {
		return err
	}
	return discard(t.Exposure(ctx, network, dossier.ExposureOptions{}))
}

// encode takes each report's sentences as a JSON list.
func (p *probe) encode(_ context.Context, t *trial) error {
	encoder, err := p.encoder()
	if err != nil {
		return err
	}
	reports := make([][]string, len(t.args))
	for i, list := range t.args {
		if err := json.Unmarshal([]byte(list), &reports[i]); err != nil {
			return err
		}
	}
	t.prepared()
	for _, sentences := range reports {
		encoder.Model().Vectors(sentences)
	}
	return nil
}

// describe takes descriptions of CVEs.
func (p *probe) describe(read func(*infer.Model, string)) call {
	return func(_ context.Context, t *trial) error {
		model, err := p.cves()
		if err != nil {
			return err
		}
		for _, text := range t.args {
			read(model, text)
		}
		return nil
	}
}
