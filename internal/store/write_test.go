package store_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestAReportComesBackAsItWentIn(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, _ := heron()
		r.Document.Published = time.Date(1969, 3, 1, 0, 0, 0, 0, time.UTC)
		first, second := r.Add(t, s), r.Add(t, s)
		equal(t, "stored, and stored again", []bool{first.Changed, second.Changed}, []bool{true, false})
		equal(t, "the second entry", second.Entry, first.Entry)
		equal(t, "metadata", first.Entry.Metadata, r.Document.Metadata)
		equal(t, "findings", first.Entry.Findings, 3)
		equal(t, "the report", reviewed(t, s, r.ID()), r.Report)
		original := read(t, s, owner(), func(v *store.View) ([]byte, error) { return v.Original(t.Context(), r.ID()) })
		equal(t, "the original", string(original), r.Document.Text)

		odd := storetest.NewReport("Odd name")
		odd.Document.Source.Name = "caf\xe9\x00.txt"
		equal(t, "a name that is no text", odd.Add(t, s).Entry.Name, "caf\uFFFD\uFFFD.txt")
		if _, err := s.Prepare(&intel.Original{Data: []byte("other bytes")}, r.Report); err == nil {
			t.Error("an analysis was taken with the wrong original")
		}
	})
}

func TestAFailedTransactionLeavesNothing(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, _ := heron()
		parcel, err := s.Prepare(&intel.Original{Data: []byte(r.Document.Text)}, r.Report)
		check(t, err)
		failure := errors.New("the job could not be completed")
		err = s.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Add(t.Context(), parcel)
			return errors.Join(err, failure)
		})
		equal(t, "the error", err.Error(), failure.Error())
		equal(t, "stored afterwards", r.Add(t, s).Changed, true)
	})
}

func TestANewAnalysisBecomesCurrentAndKeepsTheMarking(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, _ := heron()
		r.Document.TLP = intel.TLPRed
		r.Add(t, s)
		r.Analysed = r.Analysed.Add(time.Hour)
		equal(t, "the same analysis is a change", r.Revise(t, s).Changed, false)

		r.Document.TLP, r.Relations, r.Versions["dossier"] = "", nil, "next"
		entry := r.Revise(t, s).Entry
		equal(t, "analysis, findings, marking", []any{entry.Analysis, entry.Findings, entry.TLP}, []any{2, 2, intel.TLPRed})
		equal(t, "the report's time", reviewed(t, s, r.ID()).Analysed, entry.Changed)
		equal(t, "versions", read(t, s, owner(), func(v *store.View) (map[string]string, error) { return v.Versions(t.Context(), r.ID()) }), r.Versions)
	})
}

// A reader that resumes from the last change that it saw must miss none, whatever the writers' timing.
func TestRacingWritersStoreEachReportOnceAndInOrder(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		const writers, reports = 4, 30
		var stored atomic.Int32
		var all sync.WaitGroup
		for w := range writers {
			all.Go(func() {
				s, err := store.Open(t.Context(), location, store.Options{Create: true})
				if err != nil {
					t.Error(err)
					return
				}
				t.Cleanup(func() { s.Close() })
				for i := range reports {
					// Each pair of reports are near-copies.
					n := (i + w) % reports
					if storetest.NewReport(append(filler(uint64(n/2), 20), fmt.Sprint(n))...).Add(t, s).Changed {
						stored.Add(1)
					}
				}
			})
		}
		done := make(chan bool)
		go func() { all.Wait(); close(done) }()
		s, seen, filter := storetest.Open(t, location), 0, store.Filter{}
		for last := false; !last; {
			select {
			case <-done:
				last = true
			case <-time.After(time.Millisecond):
			}
			for _, e := range entries(t, s, owner(), filter, store.AsChanged) {
				seen, filter.ChangedAfter = seen+1, e.Changed
			}
		}
		equal(t, "stored and seen", []int{int(stored.Load()), seen}, []int{reports, reports})
		for _, e := range entries(t, s, owner(), store.Filter{}, store.Newest) {
			equal(t, "near-copies", len(e.Copies), 1)
		}
	})
}

func TestNearCopiesAreFlaggedBothWays(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		body, boilerplate := filler(1, 80), filler(2, 20)
		page := storetest.NewReport(slices.Concat(body, boilerplate)...)
		page.Add(t, s)
		equal(t, "sharing a footer", len(storetest.NewReport(slices.Concat(filler(3, 80), boilerplate)...).Add(t, s).Entry.Copies), 0)
		printed := storetest.NewReport(slices.Concat(filler(4, 5), body)...)
		copies := printed.Add(t, s).Entry.Copies
		if len(copies) != 1 || copies[0].SHA256 != page.ID() {
			t.Fatalf("the copies are %+v", copies)
		}
		equal(t, "the first one's copy", page.Add(t, s).Entry.Copies[0].SHA256, printed.ID())
	})
}

func TestVectorsAreKeptByEncoderAndAnalysis(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, _ := heron()
		r.Meanings = intel.Meanings{Encoder: "one", Vectors: [][]float32{nil, {0.6, 0, -0.8}, nil}}
		r.Add(t, s)
		stored := func(encoder string) intel.Meanings {
			return read(t, s, owner(), func(v *store.View) (intel.Meanings, error) { return v.Meanings(t.Context(), r.Document, encoder) })
		}
		for i, want := range r.Meanings.Vectors[1] {
			if got := stored("one").Of(1)[i]; math.Abs(float64(got-want)) > 0.005 {
				t.Errorf("value %d is %v, want %v", i, got, want)
			}
		}
		equal(t, "not encoded", len(stored("one").Of(0))+len(stored("two").Of(1)), 0)

		r.Relations, r.Meanings.Vectors = nil, [][]float32{nil, nil, {0, 0, 1}}
		r.Revise(t, s)
		equal(t, "those of the next analysis", stored("one").Vectors, r.Meanings.Vectors)
	})
}

func TestGistsAndValuesKeepToTheClearance(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r := storetest.NewReport("SLATEFINCH is a tool of Copper Wren, or UNC9204.", "It calls cdn.heron.example and 192.0.2.7.")
		r.Entity(intel.Actor, "Copper Wren", "UNC9204")
		r.Entity(intel.Malware, "SLATEFINCH")
		r.Indicator(intel.DomainName, "cdn.heron.example")
		r.Indicator(intel.IPv4, "192.0.2.7")
		r.Document.TLP = ""
		r.Add(t, s)
		for clearance, want := range map[intel.TLP]string{intel.TLPAmber: "SLATEFINCH Copper Wren value:192.0.2.7 value:cdn.heron.example ", intel.TLPGreen: ""} {
			viewer, got := store.Viewer{Clearance: clearance}, ""
			for _, n := range read(t, s, viewer, func(v *store.View) (map[string][]intel.Node, error) {
				return v.Gists(t.Context(), []intel.EntityKind{intel.Actor, intel.Malware}, r.ID())
			})[r.ID()] {
				got += n.Name + " "
			}
			for _, ends := range [][2]string{{"192.0.2.", ""}, {"", ".heron.example"}, {"192.", ".example"}} {
				for _, key := range read(t, s, viewer, func(v *store.View) ([]graph.Key, error) { return v.ValuesLike(t.Context(), ends[0], ends[1]) }) {
					got += string(key) + " "
				}
			}
			equal(t, string(clearance), got, want)
		}
	})
}

func TestAWriteThatFailsCostsNoOtherItsCommit(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		const writers = 24
		refusal := errors.New("refused")
		var all sync.WaitGroup
		for i := range writers {
			all.Go(func() {
				var want error
				if i%8 == 7 {
					want = refusal
				}
				got := s.WriteWithOthers(t.Context(), func(tx *store.Tx) error {
					return cmp.Or(tx.AddTask(t.Context(), store.Task{SHA256: strconv.Itoa(i)}, nil), want)
				})
				equal(t, "its error", got, want)
			})
		}
		all.Wait()
		equal(t, "committed", len(read(t, s, owner(), func(v *store.View) ([]store.Task, error) { return v.Tasks(t.Context()) })), writers-3)
	})
}
