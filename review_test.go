package dossier_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/blocklist"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestEachEditChangesTheReportAndWhatFollowsFromIt(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(example(t), "")
	wren, finch, shell := d.id("Copper Wren"), d.id("SLATEFINCH"), d.id("T1059.001")
	first := d.review().Report
	for _, c := range []struct {
		edit       intel.Edit
		has, lacks string
	}{
		{storetest.Reject(finch), "Copper Wren uses Mimikatz", "SLATEFINCH|Copper Wren uses SLATEFINCH|SLATEFINCH communicates-with grid-telemetry.example"},
		{storetest.Reject(shell), "", "T1059.001|step T1059.001"},
		{intel.Edit{Action: intel.EditRestore, Finding: d.id("Emotet")}, "Emotet", ""},
		{intel.Edit{Action: intel.EditRestore, Finding: d.id("https://attack.mitre.org/software/S0002/")}, "indicator https://attack.mitre.org/software/S0002/", ""},
		{intel.Edit{Action: intel.EditRetype, Finding: finch, Kind: "tool"}, "tool SLATEFINCH|Copper Wren uses SLATEFINCH|SLATEFINCH communicates-with grid-telemetry.example", ""},
		{intel.Edit{Action: intel.EditRetype, Finding: finch, Kind: "actor"}, "actor SLATEFINCH", "SLATEFINCH communicates-with grid-telemetry.example"},
		{intel.Edit{Action: intel.EditRetype, Finding: d.id("203.0.113.47"), Role: intel.RoleVictim}, "203.0.113.47", "indicator 203.0.113.47|203.0.113.47 indicates SLATEFINCH"},
		{intel.Edit{Action: intel.EditRetype, Finding: shell, Technique: "t1059.005"}, "T1059.005|step T1059.005", "T1059.001|step T1059.001"},
		{intel.Edit{Action: intel.EditRename, Finding: wren, Name: "Bronze Owl"}, "Bronze Owl uses SLATEFINCH|alias Copper Wren", "Copper Wren"},
		{intel.Edit{Action: intel.EditRename, Finding: d.id("203.0.113.47"), Name: "203.0.113[.]48"}, "203.0.113.48 indicates SLATEFINCH", "203.0.113.47"},
		{intel.Edit{Action: intel.EditMerge, Finding: d.id("Mimikatz"), Into: finch}, "alias Mimikatz", "Mimikatz|Copper Wren uses Mimikatz"},
		{intel.Edit{Action: intel.EditSplit, Finding: wren, Name: "UNC9204"}, "actor UNC9204|Copper Wren uses SLATEFINCH", "alias UNC9204"},
		{d.add(" internet-facing gateway", intel.Edit{Kind: "system"}), "system internet-facing gateway", ""},
		{d.add("European", intel.Edit{Kind: "country", Name: "fr"}), "country France", ""},
		{d.add("sync.bin", intel.Edit{Kind: "file"}), "indicator sync.bin", ""},
		{d.add("cdn.meter-portal[.]example", intel.Edit{Kind: "observable"}), "indicator cdn.meter-portal.example", ""},
		{d.add("encrypted files for ransom", intel.Edit{Technique: "T1486"}), "T1486|step T1486|Impact", ""},
		{d.add("used Mimikatz", intel.Edit{Source: finch, Relation: intel.Drops, Target: d.id("Mimikatz")}), "SLATEFINCH drops Mimikatz", ""},
	} {
		d.edit(c.edit)
		report := d.review().Report
		checkReviewed(t, report)
		for want, facts := range map[bool]string{true: c.has, false: c.lacks} {
			for fact := range strings.FieldsFuncSeq(facts, func(r rune) bool { return r == '|' }) {
				if slices.Contains(factsOf(report), fact) != want || c.lacks != "" && !want && !slices.Contains(factsOf(first), fact) {
					t.Errorf("after %+v, %q should be %v: %q", c.edit, fact, want, factsOf(report))
				}
			}
		}
		d.edit(intel.Edit{Action: intel.EditUndo})
	}
}

func TestWrongEditsAreRefusedWhole(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(example(t)+"\nCafé", "")
	wren, end := d.id("Copper Wren"), len(d.review().Report.Document.Text)
	for want, edit := range map[string]intel.Edit{
		"is no action":             {Action: "mark", Finding: wren},
		"has no finding":           storetest.Reject("actor-0"),
		"is no part of the text":   {Action: intel.EditAdd, Kind: "tool", Span: &intel.Span{Start: end - 5, End: end + 1}},
		"count bytes":              {Action: intel.EditAdd, Kind: "tool", Span: &intel.Span{Start: end - 5, End: end - 1}},
		"is not the quote":         {Action: intel.EditAdd, Kind: "tool", Span: &intel.Span{Start: 0, End: 3}, Quote: "RDP"},
		"is no country":            {Action: intel.EditRetype, Finding: wren, Kind: "country"},
		"is no whole ipv4":         d.add("mega[.]nz", intel.Edit{Kind: "ipv4"}),
		"has no technique":         d.add("macro", intel.Edit{Technique: "T9999"}),
		`must be one of ["uses"]`:  d.add("macro", intel.Edit{Source: wren, Relation: intel.Drops, Target: d.id("SLATEFINCH")}),
		"restore it first":         d.add("macro", intel.Edit{Source: wren, Relation: intel.Uses, Target: d.id("Emotet")}),
		"only two entities":        {Action: intel.EditMerge, Finding: wren, Into: wren},
		"name an alias":            {Action: intel.EditSplit, Finding: wren, Name: "APT1"},
		"is a step of its own":     {Action: intel.EditUndo},
		"longer than 500 characte": {Action: intel.EditReject, Finding: wren, Reason: strings.Repeat("x", 501)},
	} {
		if _, err := d.try("ana", d.seen, storetest.Reject(d.id("Mimikatz")), edit); !errors.Is(err, dossier.ErrBadEdit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	equal(t, "the history", d.review().History, []intel.ReviewStep{})
}

func TestEditsThatWouldDoNothingAreRefused(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(example(t), "")
	report, address := d.review().Report, d.id("203.0.113.47")
	step := report.Flow.Steps[slices.IndexFunc(report.Flow.Steps, func(s intel.Step) bool { return s.Technique.ID == "T1059.001" })]
	indicates := report.Relations[slices.IndexFunc(report.Relations, func(r intel.Relation) bool { return r.Source == address })]
	d.edit(storetest.Reject(d.id("T1059.001")), intel.Edit{Action: intel.EditRetype, Finding: address, Role: intel.RoleVictim})
	for want, edits := range map[string][]intel.Edit{
		"restore that first": {{Action: intel.EditRestore, Finding: step.ID}},
		"no relation from":   {{Action: intel.EditRestore, Finding: indicates.ID}},
		"at most once":       {{Action: intel.EditReviewed}, {Action: intel.EditReviewed}},
	} {
		if _, err := d.try("ana", d.seen, edits...); !errors.Is(err, dossier.ErrBadEdit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := d.try("bo", d.seen+1, intel.Edit{Action: intel.EditAccept, Finding: address})
	equal(t, "a revision that would hide ana's step", errors.Is(err, dossier.ErrBadEdit), true)
}

func TestMalwareThatBecomesAToolKeepsItsRelations(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(example(t), "")
	before := d.review().Report
	d.edit(intel.Edit{Action: intel.EditRetype, Finding: d.id("SLATEFINCH"), Kind: "tool"})
	after := d.review().Report
	equal(t, "kept relations", len(intel.Kept(after.Relations)), len(intel.Kept(before.Relations)))
	var bundle strings.Builder
	check(t, stix.Write(&bundle, after))
	equal(t, "in STIX", []bool{
		strings.Contains(bundle.String(), `"related-to","source_ref":"tool--`), strings.Contains(bundle.String(), `"uses","source_ref":"tool--`),
	}, []bool{true, false})
}

func TestAnalystsDoNotOverwriteEachOther(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		d := newDesk(t, location).open(example(t), "")
		seen, wren, finch := d.seen, d.id("Copper Wren"), d.id("SLATEFINCH")
		var all sync.WaitGroup
		for i, o := range d.review().Report.Observables[:4] {
			all.Go(func() {
				if _, err := d.try(fmt.Sprint("user", i), seen, storetest.Reject(o.ID)); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		update := d.edit(intel.Edit{Action: intel.EditRename, Finding: wren, Name: "Bronze Owl"})
		equal(t, "steps since, and rejections", []int{len(update.Steps), len(update.Changed.Observables)}, []int{5, 4})
		equal(t, "the old id is gone", slices.Contains(update.Removed, wren), true)

		_, err := d.try("bo", seen, intel.Edit{Action: intel.EditAccept, Finding: wren})
		if c, ok := errors.AsType[*dossier.Conflict](err); !ok || c.Finding != wren || err.Error() != "meanwhile, ana changed the actor Copper Wren to the actor Bronze Owl" {
			t.Errorf("got %v", err)
		}
		_, err = d.try("bo", d.seen, intel.Edit{Action: intel.EditUndo, Step: d.seen})
		equal(t, "undoing another's step", errors.Is(err, dossier.ErrBadEdit), true)

		d.edit(storetest.Reject(finch))
		_, err = d.try("bo", d.seen, intel.Edit{Action: intel.EditRestore, Finding: finch})
		check(t, err)
		_, err = d.try("ana", d.seen, intel.Edit{Action: intel.EditUndo})
		equal(t, "undoing what another has built on", fmt.Sprint(err), "meanwhile, bo restored the malware SLATEFINCH")

		now := d.review().Revision
		nothing, err := d.base.ReviewSince(t.Context(), d.report, now)
		check(t, err)
		equal(t, "changes since now", nothing, intel.ReviewUpdate{Revision: now})
	})
}

func TestExportsAndAnswersFollowTheReview(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t)).open(strings.Replace(example(t), "date: 2026-03-12\n", "", 1), "")
	answers := func(question string) (texts []string) {
		reply, err := d.base.Ask(t.Context(), question, dossier.AskOptions{})
		check(t, err)
		for _, a := range reply.Answers {
			texts = append(texts, a.Text)
		}
		return texts
	}
	const linked, read = "which malware does Copper Wren use?", "Which cloud storage service were the stolen files uploaded to?"
	equal(t, "answers", []bool{slices.Contains(answers(linked), "SLATEFINCH"), slices.Contains(answers(read), "mega.nz")}, []bool{true, true})
	first := objectsOf(t, d.review().Report)
	before := first["intrusion-set Copper Wren"]

	d.edit(storetest.Reject(d.id("SLATEFINCH")), storetest.Reject(d.id("mega.nz")), storetest.Reject(d.id("203.0.113.47")),
		intel.Edit{Action: intel.EditAccept, Finding: d.id("Copper Wren")}, intel.Edit{Action: intel.EditReviewed})
	equal(t, "answers", []bool{slices.Contains(answers(linked), "SLATEFINCH"), slices.Contains(answers(read), "mega.nz")}, []bool{false, false})
	report := d.review().Report
	after := objectsOf(t, report)["intrusion-set Copper Wren"]
	equal(t, "id, creation and confidence", []any{after.ID, after.Created, after.Confidence}, []any{before.ID, before.Created, 100})
	equal(t, "modified", after.Modified.UnixMilli(), d.seen)
	equal(t, "an object that is as it was", objectsOf(t, report)["tool Mimikatz"].Modified, first["tool Mimikatz"].Modified)
	var list, bundle strings.Builder
	check(t, errors.Join(blocklist.Write(&list, report), stix.Write(&bundle, report)))
	if strings.Contains(list.String(), "203.0.113.47") || strings.Contains(list.String()+bundle.String(), "not yet reviewed") {
		t.Error(list.String())
	}
	for entry, err := range d.base.List(t.Context(), dossier.Filter{Entities: []string{"SLATEFINCH"}}) {
		if err == nil {
			t.Error("a filter finds what was rejected, in", entry.Title)
		}
	}
}

func TestTechniquesAreFoundByIDOrWords(t *testing.T) {
	t.Parallel()
	d := newDesk(t, storetest.File(t))
	for query, want := range map[string]string{"t1059.001": "T1059.001", "1566": "T1566", "T1086": "T1059.001", "spearph attach": "T1566.001", "powershell": "T1059.001", "lsass mem": "T1003.001"} {
		equal(t, query, d.base.Techniques(query, 1)[0].ID, want)
	}
	equal(t, "nonsense", d.base.Techniques("zzz", 0), []intel.KnownTechnique{})
}
