package dossier_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
)

func ExampleIngester() {
	ctx := context.Background()
	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	base, err := dossier.OpenBase(ctx, filepath.Join(folder, "dossier.db"), dossier.BaseOptions{Create: true})
	if err != nil {
		log.Panic(err)
	}
	defer base.Close()
	extractor := dossier.New(dossier.Options{})
	defer extractor.Close()
	ingester, err := dossier.NewIngester(base, extractor)
	if err != nil {
		log.Panic(err)
	}

	for _, path := range []string{"examples/report.md", "examples/report.md", "examples"} {
		results, err := ingester.File(ctx, path)
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(results[0].Status)
	}
	// Output:
	// stored
	// known
	// failed
}

func TestAWorkerInAProgram(t *testing.T) {
	ctx, location := t.Context(), filepath.Join(t.TempDir(), "dossier.db")
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<rss><channel><item><description>It calls wren-cdn[.]example.</description></item></channel></rss>`)
	}))
	defer server.Close()
	base, err := dossier.OpenBase(ctx, location, dossier.BaseOptions{Create: true})
	must(nil, err)
	extractor := dossier.New(dossier.Options{OnlyIndicators: true})
	ingester, err := dossier.NewIngester(base, extractor)
	must(nil, err)
	must(base.AddFeed(ctx, server.URL, time.Hour, dossier.NoLinks))
	must(base.Queue(ctx, &intel.Original{Name: "heron", Data: []byte("It calls heron-sync[.]example.")}))
	var told []dossier.Ingested
	must(nil, ingester.Work(ctx, dossier.WorkOptions{Drain: true, Tell: func(r dossier.Ingested) { told = append(told, r) }}))
	if len(told) != 2 || told[0].Status != dossier.StatusStored || told[1].Status != dossier.StatusStored {
		t.Errorf("got %+v", told)
	}
	if again, err := ingester.URL(ctx, server.URL); err != nil || again[0].Status != dossier.StatusUnchanged {
		t.Errorf("got %+v, %v", again, err)
	}
	must(nil, base.Close())

	base, err = dossier.OpenBase(ctx, location, dossier.BaseOptions{Clearance: intel.TLPAmberStrict})
	must(nil, err)
	defer base.Close()
	_, ingesting := dossier.NewIngester(base, extractor)
	if _, listing := base.Tasks(ctx); ingesting == nil || listing == nil {
		t.Error("a lower clearance could learn of what is above it")
	}
}
