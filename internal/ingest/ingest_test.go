package ingest_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

const heron = "The implant logs keystrokes and sends them to heron-sync[.]example. Many thanks to Ann."

func TestTheSameBytesAreAnalysedOnce(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		analyser := indicators()
		g := ingest.New(s, analyser)
		var all sync.WaitGroup
		statuses := make([]ingest.Status, 8)
		for i := range statuses {
			all.Go(func() {
				if results, err := g.Ingest(t.Context(), text("heron.txt", heron), ""); err == nil {
					statuses[i] = results[0].Status
				}
			})
		}
		all.Wait()
		if slices.Sort(statuses); statuses[0] != ingest.Known || statuses[6] != ingest.Known || statuses[7] != ingest.Stored || analyser.originals.Load() != 1 {
			t.Errorf("%d analyses gave %q", analyser.originals.Load(), statuses)
		}
	})
}

// An update is an extractor with a newer model, which can be made to misbehave.
type update struct {
	ingest.Analyser
	spoil func(*intel.Report)
}

func (u update) Reread(ctx context.Context, original *intel.Original, marking intel.TLP) (*intel.Report, error) {
	return u.mark(u.Analyser.Reread(ctx, original, marking))
}

func (u update) Revise(ctx context.Context, old *intel.Report, marking intel.TLP) (*intel.Report, error) {
	return u.mark(u.Analyser.Revise(ctx, old, marking))
}

func (u update) Knowing(names func(*intel.Document) []intel.Correction) ingest.Analyser {
	return update{u.Analyser.Knowing(names), u.spoil}
}

func (u update) mark(report *intel.Report, err error) (*intel.Report, error) {
	if err == nil {
		if report.Versions["technique-model"] = "newer"; u.spoil != nil && report.Document.Text != "" {
			u.spoil(report)
		}
	}
	return report, err
}

func TestReanalysis(t *testing.T) {
	extractor := dossier.New(dossier.Options{})
	each(t, func(t *testing.T, s *store.Store) {
		ctx, g, newer := t.Context(), ingest.New(s, extractor), ingest.New(s, update{Analyser: extractor})
		original := text("heron.txt", heron)
		sum := original.SHA256()
		expect(t, "stored")(g.Ingest(ctx, original, ""))
		expect(t, "unchanged")(ingest.One(g.Reanalyse(ctx, sum, false)))
		expect(t, "unchanged")(ingest.One(g.Reanalyse(ctx, sum, true)))

		first := reportOf(t, s, sum)
		blank, err := extractor.Again(intel.NewReport(&intel.Document{}))
		check(t, err)
		meanings := func() intel.Meanings {
			return view(t, s, func(v *store.View) (intel.Meanings, error) {
				return v.Meanings(ctx, first.Document, blank.Meanings.Encoder)
			})
		}
		planted := meanings()
		if planted.Of(0) == nil || planted.Of(1) != nil {
			t.Fatal("ingest should keep the vector that the analysis needed, and compute no other")
		}
		// No encoder gives this vector, so it is there afterwards only if none was asked.
		axis := make([]float32, len(planted.Of(0)))
		axis[7] = 1
		planter := update{extractor, func(r *intel.Report) {
			r.Meanings.Vectors, r.Versions["technique-model"] = [][]float32{axis, axis}, "planter"
		}}
		expect(t, "revised")(ingest.One(ingest.New(s, planter).Reanalyse(ctx, sum, false)))
		storetest.Edit(t, s, sum, storetest.Reject(first.Observables[0].ID))

		if revised := expect(t, "revised")(ingest.One(newer.Reanalyse(ctx, sum, false))); revised[0].Report.Analysis != 3 {
			t.Errorf("got %+v", revised[0].Report)
		}
		if kept := meanings(); kept.Of(0)[7] < 0.99 || kept.Of(1)[7] < 0.99 {
			t.Error("a stored vector was computed again")
		}
		if second := reportOf(t, s, sum); second.Observables[0].Kept() || maps.Equal(second.Versions, first.Versions) {
			t.Errorf("the decision or the new version is missing from %+v", second)
		}
		expect(t, "unchanged")(ingest.One(newer.Reanalyse(ctx, sum, false)))
		expect(t, "failed")(ingest.One(newer.Reanalyse(ctx, "no such", false)))
	})
}

func TestABadReanalysisLeavesTheReport(t *testing.T) {
	extractor := dossier.New(dossier.Options{})
	each(t, func(t *testing.T, s *store.Store) {
		scanned := update{extractor, func(r *intel.Report) { r.Document.OCR = r.Document.Sentences }}
		sum := expect(t, "stored")(ingest.New(s, scanned).Ingest(t.Context(), text("heron.txt", heron), ""))[0].Report.SHA256
		for want, analyser := range map[string]ingest.Analyser{
			"text that OCR read": extractor, "lose its other findings": indicators(), "internal error": update{extractor, func(*intel.Report) { panic("bug") }},
		} {
			if r := expect(t, "failed")(ingest.One(ingest.New(s, analyser).Reanalyse(t.Context(), sum, true)))[0]; !strings.Contains(r.Reason, want) {
				t.Errorf("got %q, want %q", r.Reason, want)
			}
		}
		if len(reportOf(t, s, sum).Document.OCR) == 0 {
			t.Error("the analysis was replaced")
		}
	})
}
