package dossier_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// notice returns one of many reports with the same findings, in which no model takes "quillmark" for a name.
func notice(n int) string {
	return fmt.Sprintf(`# Notice %d

The attackers deployed Emotet on each server. Emotet drops update.exe. The hosts were handled with quillmark, and passwords left by way of quillmark.
Emotet then beacons to stats-sync[.]example, to hxxps://stats-sync[.]example/gate and to hxxps://files-hub[.]example/a. It also calls files-hub[.]example.

We saw quillmark again in May, and quillmark remains in use.
`, n)
}

// later returns which of some facts a report has that is stored now, and then deleted.
func (d *desk) later(marking intel.TLP, facts ...string) (has []string) {
	d.t.Helper()
	next := d.open(notice(99), marking)
	all := factsOf(next.review().Report)
	check(d.t, d.base.Delete(d.t.Context(), next.report))
	return slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return !slices.Contains(all, fact) })
}

func TestCorrectionsImproveLaterReportsAndGoNoFurther(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		d := newDesk(t, location).open(notice(1), "")
		earlier := d.open(notice(2), "")
		taught := []string{"stats-sync.example", "https://files-hub.example/a", "malware quillmark"}
		untouched := []string{"Emotet", "update.exe", "https://stats-sync.example/gate", "files-hub.example"}
		equal(t, "before", d.later("", taught...), taught[:2])
		d.edit(intel.Edit{Action: intel.EditReject, Finding: d.id(taught[0]), Reason: "our sinkhole"}, storetest.Reject(d.id(taught[1])),
			storetest.Reject(d.id("Emotet")), storetest.Reject(d.id("update.exe")), intel.Edit{Action: intel.EditReject, Finding: d.id("files-hub.example"), OnlyHere: true},
			d.add("quillmark", intel.Edit{Kind: "malware"}))
		equal(t, "after", d.later("", slices.Concat(taught, untouched)...), append(taught[2:], untouched...))

		for _, status := range []any{dossier.StatusRevised, dossier.StatusUnchanged} {
			result, err := d.ingester.Reanalyse(t.Context(), earlier.report, false)
			check(t, err)
			equal(t, "an earlier report", result.Status, status)
		}
		checkReviewed(t, earlier.review().Report)
		want := "rejected by ana in the review of report " + intel.ShortID(d.report) + ": our sinkhole"
		equal(t, "the reason is given", strings.Contains(jsonOf(t, earlier.review()), want), true)

		d.edit(intel.Edit{Action: intel.EditUndo})
		equal(t, "after an undo", d.later("", taught...), taught[:2])
		d.edit(intel.Edit{Action: intel.EditRedo})
		earlier.edit(intel.Edit{Action: intel.EditRestore, Finding: earlier.id(taught[1])})
		_, err := d.base.Forget(t.Context(), "QuillMark", "stats-sync[.]example")
		check(t, err)
		equal(t, "after restoring one and forgetting two", d.later("", taught...), taught[:2])
		left, err := d.base.Corrections(t.Context())
		check(t, err)
		equal(t, "what is left", left, []intel.Correction{})
	})
}

func TestCorrectionsTellNothingOfAStricterReport(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(notice(1), intel.TLPRed)
	d.edit(storetest.Reject(d.id("stats-sync.example")), d.add("quillmark", intel.Edit{Kind: "malware"}), intel.Edit{Action: intel.EditRename, Finding: d.id("Emotet"), Name: "Our Moth"})
	facts := []string{"stats-sync.example", "malware quillmark", "Our Moth"}
	equal(t, "red to amber", d.later(intel.TLPAmberStrict, facts...), facts[:1])
	equal(t, "red to red", d.later(intel.TLPRed, facts...), facts[1:])

	amber := d.base.As("bo", intel.TLPAmber)
	listed, err := amber.Corrections(t.Context())
	check(t, err)
	_, err = amber.Forget(t.Context(), "quillmark")
	equal(t, "listed, and refused", []any{len(listed), errors.Is(err, dossier.ErrNoCorrection)}, []any{0, true})

	opened := d.open(notice(2), intel.TLPRed)
	_, err = d.base.Mark(t.Context(), opened.report, intel.TLPGreen, "")
	check(t, err)
	if text := jsonOf(t, opened.review().Report); strings.Contains(text, intel.ShortID(d.report)) || strings.Contains(text, "by ana") {
		t.Error("a report that was opened up names the review of a red one")
	}

	unmarked := newDesk(t, storetest.File(t)).open(notice(1), "")
	unmarked.edit(storetest.Reject(d.id("stats-sync.example")), d.add("quillmark", intel.Edit{Kind: "malware"}), intel.Edit{Action: intel.EditRename, Finding: unmarked.id("Emotet"), Name: "Our Moth"})
	equal(t, "unmarked to clear", unmarked.later(intel.TLPClear, facts...), facts[1:2])
}
