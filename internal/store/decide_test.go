package store_test

import (
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestDecisionsChangeTheReportAndTheGraphButNotTheAnalysis(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, malware := heron()
		r.Add(t, s)
		state := func() []int {
			edges := read(t, s, owner(), func(v *store.View) ([]store.Edge, error) {
				return v.Edges(t.Context(), []graph.Key{"actor:copperwren"})
			})
			return []int{review.Kept(reviewed(t, s, r.ID())), len(edges)}
		}
		storetest.Edit(t, s, r.ID(), storetest.Reject(malware))
		equal(t, "findings and edges after a rejection", state(), []int{1, 0})
		equal(t, "the analysis", read(t, s, owner(), func(v *store.View) (*intel.Report, error) { return v.Analysis(t.Context(), r.ID()) }), r.Report)

		r.Entities[1].ID, r.Relations[0].Target = "malware-renamed", "malware-renamed"
		r.Revise(t, s)
		equal(t, "after an analysis that gives it another id", state(), []int{1, 0})

		storetest.Edit(t, s, r.ID(), intel.Edit{Action: intel.EditUndo})
		equal(t, "after an undo", state(), []int{3, 1})

		storetest.Edit(t, s, r.ID(), intel.Edit{Action: intel.EditAccept, Finding: "malware-renamed"})
		r.Entities, r.Relations = r.Entities[:1], nil
		r.Revise(t, s)
		equal(t, "after an analysis that misses what was accepted", state(), []int{2, 0})
	})
}

func TestAMarkingDecidesWhoSeesAReport(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, _ := heron()
		r.Document.TLP = ""
		r.Add(t, s)
		seenBy := func() (n int) {
			for _, clearance := range []intel.TLP{"", "odd", intel.TLPClear, intel.TLPGreen, intel.TLPAmber, intel.TLPAmberStrict, intel.TLPRed} {
				n += len(entries(t, s, store.Viewer{Clearance: clearance}, store.Filter{}, store.Newest))
			}
			return n
		}
		equal(t, "unmarked", seenBy(), 3)
		for i, marking := range []intel.TLP{intel.TLPRed, intel.TLPAmberStrict, intel.TLPAmber, intel.TLPGreen, intel.TLPClear} {
			mark(t, s, r.ID(), marking)
			equal(t, string(marking), seenBy(), i+1)
		}
	})
}
