package dossier_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

var check, equal = storetest.Check, storetest.Equal

// sharedExtractor spares each test of reviews the loading of the models.
var sharedExtractor = sync.OnceValue(func() *dossier.Extractor { return dossier.New(dossier.Options{}) })

// A desk is where the analyst ana has one report open.
type desk struct {
	t        testing.TB
	base     *dossier.Base
	ingester *dossier.Ingester
	report   string
	seen     int64
}

func newDesk(t testing.TB, location string) desk {
	t.Helper()
	base, err := dossier.OpenBase(t.Context(), location, dossier.BaseOptions{Create: true, User: "ana"})
	check(t, err)
	t.Cleanup(func() { base.Close() })
	ingester, err := dossier.NewIngester(base, sharedExtractor())
	check(t, err)
	return desk{t: t, base: base, ingester: ingester}
}

func example(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("examples/report.md")
	check(t, err)
	return string(text)
}

// open stores a report, and returns a desk with it.
func (d desk) open(text string, marking intel.TLP) *desk {
	d.t.Helper()
	results, err := d.ingester.Original(d.t.Context(), &intel.Original{Name: "report.md", FileName: "report.md", Data: []byte(text), Defaults: intel.Metadata{TLP: marking}})
	check(d.t, err)
	d.report, d.seen = results[0].Report.SHA256, results[0].Report.Changed.UnixMilli()
	return &d
}

func (d *desk) review() intel.Review {
	d.t.Helper()
	review, err := d.base.Review(d.t.Context(), d.report)
	check(d.t, err)
	return review
}

func (d *desk) try(user string, seen int64, edits ...intel.Edit) (intel.ReviewUpdate, error) {
	return d.base.As(user, intel.TLPRed).Edit(d.t.Context(), d.report, seen, edits...)
}

func (d *desk) edit(edits ...intel.Edit) intel.ReviewUpdate {
	d.t.Helper()
	update, err := d.try("ana", d.seen, edits...)
	check(d.t, err)
	d.seen = update.Revision
	return update
}

// add completes an edit that adds a finding from the first place of some words.
func (d *desk) add(words string, edit intel.Edit) intel.Edit {
	start := strings.Index(d.review().Report.Document.Text, words)
	edit.Action, edit.Span, edit.Quote = intel.EditAdd, &intel.Span{Start: start, End: start + len(words)}, words
	return edit
}

// id returns that of the finding with a name, value or ATT&CK id.
func (d *desk) id(name string) string {
	d.t.Helper()
	for id, other := range namesOf(d.review().Report) {
		if other == name {
			return id
		}
	}
	d.t.Fatalf("the report has no %s", name)
	return ""
}

func namesOf(r *intel.Report) map[string]string {
	names := map[string]string{}
	for _, o := range r.Observables {
		names[o.ID] = o.Value
	}
	for _, e := range r.Entities {
		names[e.ID] = e.Name
	}
	for _, t := range r.Techniques {
		names[t.ID] = t.Attack.ID
	}
	for _, t := range r.Tactics {
		names[t.ID] = t.Attack.Name
	}
	return names
}

// factsOf words what a report keeps.
func factsOf(r *intel.Report) (facts []string) {
	names := namesOf(r)
	for _, f := range intel.Kept(findings(r)) {
		facts = append(facts, names[f.ID])
	}
	for _, o := range r.Observables {
		if o.Indicator {
			facts = append(facts, "indicator "+o.Value)
		}
	}
	for _, e := range intel.Kept(r.Entities) {
		facts = append(facts, string(e.Kind)+" "+e.Name)
		for _, alias := range e.Aliases {
			facts = append(facts, "alias "+alias)
		}
	}
	for _, relation := range intel.Kept(r.Relations) {
		facts = append(facts, names[relation.Source]+" "+string(relation.Type)+" "+names[relation.Target])
	}
	for _, step := range r.Flow.Steps {
		facts = append(facts, "step "+step.Technique.ID)
	}
	return slices.Compact(slices.Sorted(slices.Values(facts)))
}

// checkReviewed adds the promises of the flow to [checkPromises].
func checkReviewed(t *testing.T, r *intel.Report) {
	t.Helper()
	checkPromises(t, r)
	places, kept := map[string]int{}, map[string]bool{}
	for _, f := range intel.Kept(findings(r)) {
		kept[f.ID] = true
	}
	for i, step := range r.Flow.Steps {
		gone := slices.ContainsFunc(slices.Concat(step.Entities, step.Observables), func(id string) bool { return !kept[id] })
		if places[step.ID] > 0 || gone || !step.Kept() || step.Tactic.ID == "" || step.Evidence[0].Quote != r.Document.Slice(step.Evidence[0].Span) {
			t.Errorf("malformed step: %+v", step)
		}
		if places[step.ID] = i + 1; !step.Tentative && !slices.ContainsFunc(intel.Kept(r.Techniques), func(t intel.Technique) bool {
			return catalog.ParentOf(t.Attack.ID) == catalog.ParentOf(step.Technique.ID)
		}) {
			t.Errorf("a step of a technique that is not kept: %+v", step)
		}
	}
	for _, e := range r.Flow.Edges {
		if kept[e.ID] || places[e.From] == 0 || places[e.From] >= places[e.To] || len(e.Evidence) == 0 {
			t.Errorf("malformed edge: %+v", e)
		}
		kept[e.ID] = true
	}
}

type stixObject struct {
	Type, ID, Name    string
	Created, Modified time.Time
	Confidence        int
}

// objectsOf returns a report's STIX objects by their types and names.
func objectsOf(t *testing.T, r *intel.Report) map[string]stixObject {
	t.Helper()
	var text strings.Builder
	var bundle struct{ Objects []stixObject }
	check(t, stix.Write(&text, r))
	check(t, json.Unmarshal([]byte(text.String()), &bundle))
	objects := map[string]stixObject{}
	for _, o := range bundle.Objects {
		objects[o.Type+" "+o.Name] = o
	}
	return objects
}
