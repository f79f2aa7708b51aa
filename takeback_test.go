package dossier_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// teach stores a report, and reviews it so that it teaches others a value and a name.
func (d desk) teach(text string, marking intel.TLP) *desk {
	teacher := d.open(text, marking)
	teacher.edit(storetest.Reject(teacher.id("stats-sync.example")), intel.Edit{Action: intel.EditRename, Finding: teacher.id("Emotet"), Name: "Our Moth"})
	return teacher
}

// learnt tells what a report shows of that review.
func (d *desk) learnt() string {
	d.t.Helper()
	var signs []string
	report := d.review().Report
	if strings.Contains(jsonOf(d.t, report), "Our Moth") {
		signs = append(signs, "name")
	}
	if !slices.Contains(factsOf(report), "stats-sync.example") {
		signs = append(signs, "value")
	}
	return strings.Join(signs, " ")
}

func TestCorrectionsAreTakenBack(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		ctx, d := t.Context(), newDesk(t, location)
		pupil := d.open(notice(0), intel.TLPGreen)
		untaught := factsOf(pupil.review().Report)
		for i, takeBack := range []func(teacher *desk, red *intel.Original){
			func(teacher *desk, _ *intel.Original) { check(t, d.base.Delete(ctx, teacher.report)) },
			func(_ *desk, red *intel.Original) { d.open(string(red.Data), intel.TLPRed) },
			func(_ *desk, red *intel.Original) {
				_, err := d.base.Queue(ctx, red)
				check(t, errors.Join(err, d.ingester.Work(ctx, dossier.WorkOptions{Drain: true})))
			},
		} {
			teacher := d.teach(notice(i+1), intel.TLPGreen)
			_, err := d.ingester.Reanalyse(ctx, pupil.report, false)
			check(t, err)
			equal(t, "taught", pupil.learnt(), "name value")
			takeBack(teacher, &intel.Original{Name: "red.md", Data: []byte(notice(i + 1)), Defaults: intel.Metadata{TLP: intel.TLPRed}})
			equal(t, "taken back", []any{i, pupil.learnt(), factsOf(pupil.review().Report)}, []any{i, "", untaught})
		}
	})
}

func TestAFirstMarkingTakesAliasesBack(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).teach(notice(1), "")
	pupil := d.open(notice(2), "")
	equal(t, "unmarked", pupil.learnt(), "name value")
	d.open(notice(2), intel.TLPClear)
	equal(t, "clear", pupil.learnt(), "value")
}

func TestNamesThatCouldNotBeTakenBackAreNotForgotten(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		ctx, teacher := t.Context(), newDesk(t, location).teach(notice(1), "")
		pupil := teacher.open(notice(2), "")
		limited, err := dossier.OpenBase(ctx, location, dossier.BaseOptions{Extractor: dossier.New(dossier.Options{OnlyIndicators: true})})
		check(t, err)
		defer limited.Close()
		equal(t, "with no models", []any{errors.Is(limited.Delete(ctx, teacher.report), dossier.ErrTaught), pupil.learnt()}, []any{true, "name"})

		var backup bytes.Buffer
		_, err = limited.Backup(ctx, &backup)
		check(t, err)
		restored := newDesk(t, storetest.File(t))
		_, err = restored.base.Restore(ctx, &backup)
		check(t, err)
		restored.report = pupil.report
		_, err = restored.base.Mark(ctx, pupil.report, intel.TLPAmber, "")
		equal(t, "at the next marking", []any{err, restored.learnt()}, []any{nil, ""})
	})
}

func TestARejectionReachesNearCopiesAtOnce(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		const value = "stats-sync.example"
		d := newDesk(t, location).open(notice(1), intel.TLPGreen)
		near, open, other := d.open(notice(2), intel.TLPGreen), d.open(notice(3), intel.TLPClear), d.open("It calls stats-sync[.]example.", intel.TLPGreen)
		learnt := func() []string { return []string{near.learnt(), open.learnt(), other.learnt()} }
		before := factsOf(near.review().Report)
		d.edit(storetest.Reject(d.id(value)))
		equal(t, "rejected", learnt(), []string{"value", "", ""})
		checkReviewed(t, near.review().Report)
		update, err := d.base.ReviewSince(t.Context(), near.report, near.seen)
		equal(t, "an open window is told", []any{err, update.Reload}, []any{nil, true})

		result, err := d.ingester.Reanalyse(t.Context(), other.report, false)
		equal(t, "with no new analysis", []any{err, result.Status, result.Report.Analysis, other.learnt()}, []any{nil, dossier.StatusRevised, 1, "value"})
		profiles, err := d.base.As("bo", intel.TLPGreen).Profiles(t.Context(), value, dossier.ProfileOptions{})
		check(t, err)
		equal(t, "the graph has lost the other report", profiles[0].Reports, 1)
		d.edit(intel.Edit{Action: intel.EditUndo})
		equal(t, "undone", []any{learnt(), factsOf(near.review().Report)}, []any{[]string{"", "", ""}, before})
	})
}
