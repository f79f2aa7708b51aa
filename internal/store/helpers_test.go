package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func owner() store.Viewer { return store.Owner("ana") }

func each(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) { test(t, storetest.Open(t, location)) })
}

var check, equal = storetest.Check, storetest.Equal

// read returns the result of one query.
func read[T any](t *testing.T, s *store.Store, viewer store.Viewer, query func(*store.View) (T, error)) (result T) {
	t.Helper()
	check(t, s.Read(t.Context(), viewer, func(v *store.View) (err error) {
		result, err = query(v)
		return err
	}))
	return result
}

func entries(t *testing.T, s *store.Store, viewer store.Viewer, filter store.Filter, order store.Order) []store.Entry {
	t.Helper()
	return read(t, s, viewer, func(v *store.View) (all []store.Entry, _ error) {
		for entry, err := range v.List(t.Context(), filter, order) {
			if err != nil {
				return nil, err
			}
			all = append(all, entry)
		}
		return all, nil
	})
}

func reviewed(t *testing.T, s *store.Store, id string) *intel.Report {
	t.Helper()
	return read(t, s, owner(), func(v *store.View) (*intel.Report, error) { return v.Report(t.Context(), id) })
}

func mark(t *testing.T, s *store.Store, id string, marking intel.TLP) {
	t.Helper()
	check(t, s.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Mark(t.Context(), owner(), id, marking, "")
		return err
	}))
}

// heron returns a small report in which an actor uses a backdoor.
func heron() (r storetest.Report, malware string) {
	r = storetest.NewReport("Heron notes", "Copper Wren, or UNC9204, deployed SLATEFINCH.", "It beacons every hour.")
	actor, malware := r.Entity(intel.Actor, "Copper Wren", "UNC9204"), r.Entity(intel.Malware, "SLATEFINCH")
	r.Relate(actor, intel.Uses, malware, "deployed")
	return r, malware
}

// filler returns lines of words that no other seed gives in that order.
func filler(seed uint64, lines int) []string {
	random, all := rand.New(rand.NewPCG(seed, 1)), make([]string, lines)
	for i := range all {
		for range 12 {
			all[i] += fmt.Sprintf("w%d ", random.IntN(3000))
		}
	}
	return all
}
