package ingest_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ingest"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// A counter is a real extractor that counts its analyses.
type counter struct {
	*dossier.Extractor
	originals atomic.Int64
}

func (c *counter) Reread(ctx context.Context, original *intel.Original, marking intel.TLP) (*intel.Report, error) {
	c.originals.Add(1)
	return c.Extractor.Reread(ctx, original, marking)
}

func indicators() *counter {
	return &counter{Extractor: dossier.New(dossier.Options{OnlyIndicators: true})}
}

func each(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) { test(t, storetest.Open(t, location)) })
}

var check = storetest.Check

func text(name, content string) *intel.Original {
	return &intel.Original{Name: name, FileName: name, Data: []byte(content)}
}

// expect returns a function that checks the statuses of some results, and hands them on.
func expect(t *testing.T, statuses string) func([]ingest.Result, error) []ingest.Result {
	return func(results []ingest.Result, err error) []ingest.Result {
		t.Helper()
		check(t, err)
		var got []string
		for _, r := range results {
			got = append(got, string(r.Status))
		}
		if strings.Join(got, " ") != statuses {
			t.Fatalf("got %+v, want %s", results, statuses)
		}
		return results
	}
}

func view[T any](t *testing.T, s *store.Store, query func(*store.View) (T, error)) (answer T) {
	t.Helper()
	check(t, s.Read(t.Context(), store.Owner("ana"), func(v *store.View) (err error) {
		answer, err = query(v)
		return err
	}))
	return answer
}

func reportOf(t *testing.T, s *store.Store, sum string) *intel.Report {
	t.Helper()
	return view(t, s, func(v *store.View) (*intel.Report, error) { return v.Report(t.Context(), sum) })
}
