package storetest

import (
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/review/edit"
)

// Edit makes one step in the review of a report as it stands, as the user ana.
func Edit(t testing.TB, s *store.Store, id string, edits ...intel.Edit) {
	t.Helper()
	Check(t, s.Write(t.Context(), func(tx *store.Tx) error {
		entry, err := tx.View(store.Owner("ana")).Entry(t.Context(), id)
		if err == nil {
			_, err = tx.Edit(t.Context(), store.Owner("ana"), id, edit.Request{Edits: edits, Seen: entry.Changed.UnixMilli(), Catalog: catalog.Embedded()})
		}
		return err
	}))
}

// Reject returns the edit that rejects a finding.
func Reject(finding string) intel.Edit { return intel.Edit{Action: intel.EditReject, Finding: finding} }
