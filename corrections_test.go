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

func TestANewMarkingKeepsCorrectionsFromMoreOpenReports(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		d := newDesk(t, location).open(notice(1), intel.TLPGreen)
		d.edit(storetest.Reject(d.id("stats-sync.example")), intel.Edit{Action: intel.EditRename, Finding: d.id("Emotet"), Name: "Our Moth"})
		opened, other, red := d.open(notice(2), intel.TLPGreen), d.open(notice(3), intel.TLPAmber), d.open(notice(4), intel.TLPRed)
		opened.edit(storetest.Reject(opened.id("update.exe")))
		taught := func() (all []int) {
			for _, r := range []*desk{opened, other, red} {
				text := jsonOf(t, r.review())
				signs := []bool{strings.Contains(text, "Our Moth"), strings.Contains(text, intel.MethodRemembered)}
				all = append(all, len(slices.DeleteFunc(signs, func(found bool) bool { return !found })))
			}
			return all
		}
		equal(t, "at first", taught(), []int{2, 2, 2})
		_, err := d.base.Mark(t.Context(), opened.report, intel.TLPClear, "")
		check(t, err)
		equal(t, "after one is opened up", taught(), []int{0, 2, 2})
		profiles, _ := d.base.As("bo", intel.TLPClear).Profiles(t.Context(), "Emotet", dossier.ProfileOptions{})
		equal(t, "its profile, and the name in it", []any{len(profiles), strings.Contains(jsonOf(t, profiles), "Moth")}, []any{1, false})
		equal(t, "its own edit stands", slices.Contains(factsOf(opened.review().Report), "update.exe"), false)
		_, err = d.base.Mark(t.Context(), d.report, intel.TLPRed, "")
		check(t, err)
		equal(t, "after the review turns red", taught(), []int{0, 0, 2})

		limited, err := dossier.OpenBase(t.Context(), location, dossier.BaseOptions{Extractor: dossier.New(dossier.Options{OnlyIndicators: true})})
		check(t, err)
		defer limited.Close()
		_, err = limited.Mark(t.Context(), red.report, intel.TLPClear, "")
		equal(t, "with no fit analyser", []any{errors.Is(err, dossier.ErrTaught), red.review().Report.Document.TLP}, []any{true, intel.TLPRed})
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

	unmarked := newDesk(t, storetest.File(t)).open(notice(1), "")
	unmarked.edit(storetest.Reject(d.id("stats-sync.example")), d.add("quillmark", intel.Edit{Kind: "malware"}), intel.Edit{Action: intel.EditRename, Finding: unmarked.id("Emotet"), Name: "Our Moth"})
	equal(t, "unmarked to clear", unmarked.later(intel.TLPClear, facts...), facts[1:2])
}

func TestTheLastWordOnAValueHolds(t *testing.T) {
	t.Parallel()
	const md5, sha256 = "5c1f0e7a9b3d42c68e0a7f19d4b6c283", "7d2b5e90a1c84f36d0b79e25c3a1f8647e0d92b5c4a3186f0e7d5b29a8c4e613"
	text := func(n int, hashes string) string { return notice(n) + "\nThe loader has " + hashes + ".\n" }
	both := "MD5 " + md5 + " and SHA256 " + sha256
	d := newDesk(t, storetest.File(t)).open(text(1, both), "")
	d.edit(storetest.Reject(d.id(sha256)), storetest.Reject(d.id("stats-sync.example")))
	second := d.open(text(2, "MD5 "+md5), "")
	equal(t, "kept under its other hash", slices.Contains(factsOf(second.review().Report), md5), false)
	second.edit(intel.Edit{Action: intel.EditRestore, Finding: second.id(md5)}, intel.Edit{Action: intel.EditRestore, Finding: second.id("stats-sync.example"), Role: intel.RoleVictim})
	facts := factsOf(d.open(text(3, both), "").review().Report)
	equal(t, "the restored file, and the victim's domain", []bool{slices.Contains(facts, sha256), slices.Contains(facts, "stats-sync.example")}, []bool{true, false})
}

func TestMalwareThatIsRememberedAsAToolKeepsItsRelations(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(notice(1), "")
	facts := []string{"tool Emotet", "Emotet communicates-with stats-sync.example"}
	equal(t, "before", d.later("", facts...), facts[1:])
	d.edit(intel.Edit{Action: intel.EditRetype, Finding: d.id("Emotet"), Kind: "tool"})
	equal(t, "after", d.later("", facts...), facts)
	checkReviewed(t, d.open(notice(2), "").review().Report)
}
