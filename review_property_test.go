package dossier_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/attackflow"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/review"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func oneOf[T any](random *rand.Rand, all ...T) T { return all[random.IntN(len(all))] }

// anyEdit returns an edit of any kind, which may not fit the report.
func anyEdit(random *rand.Rand, r *intel.Report) intel.Edit {
	it, entity := oneOf(random, review.Items(r)...).Finding(), oneOf(random, r.Entities...)
	kind := oneOf(random, "malware", "tool", "actor", "campaign", "organisation", "system", "country", "origin", "mitigation")
	technique, verb := oneOf(random, "T1059.001", "T1486", "T1053.005", "T1078", "T1105"), oneOf(random, intel.Uses, intel.Drops, intel.Targets, intel.Indicates, intel.VariantOf)
	span := new(oneOf(random, it.Evidence...).Match)
	return oneOf(random,
		intel.Edit{Action: intel.EditAccept, Finding: it.ID}, storetest.Reject(it.ID), storetest.Reject(entity.ID),
		intel.Edit{Action: intel.EditRestore, Finding: oneOf(random, r.Observables...).ID},
		intel.Edit{Action: intel.EditRetype, Finding: entity.ID, Kind: kind},
		intel.Edit{Action: intel.EditRetype, Finding: oneOf(random, r.Observables...).ID, Role: oneOf(random, intel.RoleAttacker, intel.RoleVictim, intel.RoleBenign)},
		intel.Edit{Action: intel.EditRetype, Finding: oneOf(random, r.Observables...).ID, Kind: oneOf(random, "file", "domain", "mutex", "certificate")},
		intel.Edit{Action: intel.EditRetype, Finding: oneOf(random, r.Techniques...).ID, Technique: technique},
		intel.Edit{Action: intel.EditRetype, Finding: it.ID, Relation: verb},
		intel.Edit{Action: intel.EditRename, Finding: entity.ID, Name: oneOf(random, "Bronze Owl", "APT28", oneOf(random, r.Entities...).Name)},
		intel.Edit{Action: intel.EditMerge, Finding: entity.ID, Into: oneOf(random, r.Entities...).ID},
		intel.Edit{Action: intel.EditSplit, Finding: entity.ID, Name: oneOf(random, append([]string{"none"}, entity.Aliases...)...)},
		intel.Edit{Action: intel.EditSplit, Finding: entity.ID, Kind: kind, Mentions: []intel.Span{oneOf(random, entity.Evidence...).Match}},
		intel.Edit{Action: intel.EditUncite, Finding: it.ID, Span: span},
		intel.Edit{Action: intel.EditAdd, Span: span, Kind: oneOf(random, kind, "observable")},
		intel.Edit{Action: intel.EditAdd, Span: span, Technique: technique},
		intel.Edit{Action: intel.EditAdd, Span: span, Source: entity.ID, Relation: intel.Uses, Target: it.ID},
		intel.Edit{Action: oneOf(random, intel.EditReviewed, intel.EditReopen)},
	)
}

// content returns a report as JSON, less the times of its changes.
func content(t *testing.T, r *intel.Report) string {
	t.Helper()
	bare := *r
	bare.Created, bare.Analysed = time.Time{}, time.Time{}
	text, err := json.Marshal(bare)
	check(t, err)
	return string(text)
}

// versions holds a report's STIX objects as they were last exported, by their bundles and ids.
type versions map[string]map[string]any

// check fails unless an object's "modified" has moved on just if its content has changed.
func (v versions) check(t *testing.T, r *intel.Report) {
	t.Helper()
	last := maps.Clone(v)
	clear(v)
	for i, write := range []func(io.Writer, *intel.Report) error{stix.Write, attackflow.Write} {
		var text bytes.Buffer
		var bundle struct{ Objects []map[string]any }
		check(t, write(&text, r))
		check(t, json.Unmarshal(text.Bytes(), &bundle))
		for _, o := range bundle.Objects {
			key := fmt.Sprint(i, o["id"])
			if v[key] = o; last[key] == nil || o["modified"] == nil {
				continue
			}
			was, now := fmt.Sprint(last[key]["modified"]), fmt.Sprint(o["modified"])
			last[key]["modified"] = now
			// An indicator also changes with its properties for OpenCTI, and a shared object by entering the other bundle.
			if same := reflect.DeepEqual(last[key], o); !same && now <= was || same && now != was && o["type"] == "relationship" {
				t.Errorf("modified at %s, it was %v, and is now %v", was, last[key], o)
			}
		}
	}
}

// editAtRandom makes some steps, and returns the report's content before each.
func editAtRandom(t *testing.T, d *desk, random *rand.Rand, steps int) (contents []string) {
	t.Helper()
	exported := versions{}
	exported.check(t, d.review().Report)
	for report := d.review().Report; len(contents) < steps; {
		edits := []intel.Edit{anyEdit(random, report), anyEdit(random, report)}[:1+random.IntN(5)/4]
		update, err := d.try("ana", d.seen, edits...)
		if errors.Is(err, dossier.ErrBadEdit) {
			continue
		}
		check(t, err)
		before := report
		contents, d.seen, report = append(contents, content(t, before)), update.Revision, d.review().Report
		checkReviewed(t, report)
		exported.check(t, report)
		// What the edit returned is what the log gives when it is read again.
		again, err := d.base.ReviewSince(t.Context(), d.report, update.Steps[0].Revision-1)
		check(t, err)
		if equal(t, "the changes", jsonOf(t, again.Changed), jsonOf(t, update.Changed)); t.Failed() {
			t.Fatalf("after %s", jsonOf(t, d.review().History))
		}
	}
	return contents
}

func jsonOf(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}

func TestAnyEditsLeaveAConsistentReportThatUndoRestores(t *testing.T) {
	t.Parallel()
	relations, err := os.ReadFile("cmd/dossier/testdata/reports/relations.txt")
	check(t, err)
	base := newDesk(t, storetest.File(t))
	for seed := range uint64(6) {
		d := base.open(fmt.Sprint([]string{example(t), string(relations)}[seed%2], "\n", seed), "")
		contents := editAtRandom(t, d, rand.New(rand.NewPCG(seed, 1)), 20)
		last := content(t, d.review().Report)
		for i, before := range slices.Backward(contents) {
			if d.edit(intel.Edit{Action: intel.EditUndo}); content(t, d.review().Report) != before {
				t.Fatalf("seed %d: undoing step %d does not restore the report", seed, i)
			}
		}
		if seed == 0 {
			for range contents {
				d.edit(intel.Edit{Action: intel.EditRedo})
			}
			equal(t, "after redoing all", content(t, d.review().Report), last)
		}
		check(t, d.base.Delete(t.Context(), d.report))
	}
}

// derived returns what the graph and the memory say of all that a report names.
func derived(t *testing.T, d *desk) string {
	t.Helper()
	corrections, err := d.base.Corrections(t.Context())
	check(t, err)
	all := []any{corrections}
	for _, e := range d.review().Report.Entities {
		profiles, err := d.base.Profiles(t.Context(), e.Name, dossier.ProfileOptions{})
		all = append(all, profiles, fmt.Sprint(err))
	}
	return jsonOf(t, all)
}

func TestEditsSurviveABackup(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		d := newDesk(t, location).open(example(t), "")
		editAtRandom(t, d, rand.New(rand.NewPCG(7, 1)), 25)
		var backup bytes.Buffer
		_, err := d.base.Backup(t.Context(), &backup)
		check(t, err)
		restored := newDesk(t, storetest.File(t))
		restored.report = d.report
		_, err = restored.base.Restore(t.Context(), &backup)
		check(t, err)
		equal(t, "the review", jsonOf(t, restored.review()), jsonOf(t, d.review()))
		equal(t, "what was derived edit by edit", derived(t, d), derived(t, &restored))
	})
}

func TestEditsSurviveAReaderThatMovesEveryOffset(t *testing.T) {
	t.Parallel()
	location, text := storetest.File(t), example(t)
	base, s := newDesk(t, location), storetest.Open(t, location)
	for seed := range uint64(4) {
		original := fmt.Sprint(text, "\n", seed)
		d := base.open(original, "")
		editAtRandom(t, d, rand.New(rand.NewPCG(seed, 2)), 15)
		d.edit(intel.Edit{Action: intel.EditReviewed})
		before := d.review().Report

		moved := strings.NewReplacer("TLP:CLEAR\n", "TLP:CLEAR\n\n* * * ½ * * *\n\n1\n", "Copper Wren deployed", "Copper Wren\ndeployed").Replace(original)
		analysis, err := sharedExtractor().Read(t.Context(), "report.md", strings.NewReader(moved))
		check(t, err)
		analysis.Document.Source = before.Document.Source
		parcel, err := s.Prepare(&intel.Original{Data: []byte(original)}, analysis)
		check(t, err)
		check(t, s.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Revise(t.Context(), parcel)
			return err
		}))

		after := d.review().Report
		checkReviewed(t, after)
		equal(t, "the findings", factsOf(after), factsOf(before))
		equal(t, "moved, and still reviewed", []bool{after.Document.Text != before.Document.Text, after.IsReviewed()}, []bool{true, true})
		_, err = d.try("ana", d.seen, intel.Edit{Action: intel.EditAdd, Kind: "tool", Span: &intel.Span{End: 3}})
		equal(t, "a span of the old text", errors.As(err, new(*dossier.Conflict)), true)
		check(t, d.base.Delete(t.Context(), d.report))
	}
}
