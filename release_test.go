package dossier_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func released(t *testing.T, name string) io.Reader {
	t.Helper()
	data, err := os.ReadFile("testdata/release/" + name)
	check(t, err)
	return bytes.NewReader(data)
}

func TestAReleasedKnowledgeBaseOpensWhole(t *testing.T) {
	t.Parallel()
	unpacker, err := gzip.NewReader(released(t, "base.db.gz"))
	check(t, err)
	data, err := io.ReadAll(unpacker)
	check(t, err)
	path := storetest.File(t)
	check(t, os.WriteFile(path, data, 0o600))
	checkReleased(t, newDesk(t, path))
}

func TestAReleasedBackupIsRestoredWhole(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		d := newDesk(t, location)
		_, err := d.base.Restore(t.Context(), released(t, "backup.zst"))
		check(t, err)
		checkReleased(t, d)
	})
}

// checkReleased looks for all that testdata/release/make has stored, and goes on working with it.
func checkReleased(t *testing.T, d desk) {
	ctx := t.Context()
	hits, _, err := d.base.Search(ctx, "SLATEFINCH", dossier.SearchOptions{})
	if check(t, err); len(hits) != 1 {
		t.Fatalf("got %+v", hits)
	}
	d.report, d.seen = hits[0].SHA256, hits[0].Changed.UnixMilli()
	original, err := d.base.Original(ctx, d.report)
	check(t, err)
	equal(t, "the original", (&intel.Original{Data: original}).SHA256(), d.report)
	review := d.review()
	checkReviewed(t, review.Report)
	equal(t, "the findings", len(intel.Kept(findings(review.Report))), hits[0].Findings)
	equal(t, "the mark", []any{review.Report.Document.TLP, review.History[0].Summary}, []any{intel.TLPGreen, "marked the report TLP:GREEN: for partners"})

	rulings, err := d.base.Rulings(ctx)
	check(t, err)
	sources, err := d.base.Sources(ctx)
	check(t, err)
	equal(t, "the ruling, the grade and the feedback", []any{rulings[0].Note, sources[0].Grade, sources[0].Right}, []any{"shared servers", intel.Grade("B"), 1})
	reply, err := d.base.Ask(ctx, "who uses SLATEFINCH?", dossier.AskOptions{})
	check(t, err)
	equal(t, "the graph, under the ruling", reply.Answers[0].AttackID, "G0016")
	cves, err := d.base.CVEs(ctx, "CVE-2099-0001")
	check(t, err)
	for _, want := range []string{"read arbitrary files", "seen in the advisory", "code-execution"} {
		equal(t, want, strings.Contains(jsonOf(t, cves), want), true)
	}

	d.edit(storetest.Reject(d.id("203.0.113.47")))
	next := d.open(example(t)+"\nA second edition.", intel.TLPGreen)
	equal(t, "a rejection is remembered", slices.Contains(factsOf(next.review().Report), "203.0.113.47"), false)
}
