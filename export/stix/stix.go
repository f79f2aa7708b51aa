// Package stix writes a Report as a STIX 2.1 bundle.
//
// The bundle holds the kept findings and everything that they refer to. It uses
// only standard object types, so strict parsers load it.
package stix

import (
	"io"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// Write writes the bundle as one line of JSON.
func Write(w io.Writer, report *intel.Report) error {
	b := newBuilder(w, report)
	b.addFindings()
	b.addReport()
	return b.bundle.close()
}

type builder struct {
	report *intel.Report
	// scope makes the ids of this report's claims differ from those of other reports.
	scope string
	// published is when the report came out, or else when it was analysed.
	published, created, modified string
	author                       string
	markings                     []string

	bundle *bundle
	// contents lists the ids that the report object refers to.
	contents []string
	added    map[string]bool
	// ids maps a finding's id to that of its object.
	ids map[string]string
	// observed maps an indicator's finding to its observable, which STIX may lack.
	observed map[string]string
}

func newBuilder(w io.Writer, report *intel.Report) *builder {
	doc := report.Document
	b := &builder{report: report, scope: doc.Source.SHA256, modified: timestamp(report.Analysed), added: map[string]bool{}, ids: map[string]string{}, observed: map[string]string{}}
	b.bundle = openBundle(w, ownID("bundle", b.scope, b.modified))
	b.published = b.modified
	if !doc.Published.IsZero() {
		b.published = timestamp(doc.Published)
	}
	// A later analysis is a new version of the same objects, so it should repeat their creation time.
	b.created = min(b.published, b.modified)
	if marking, ok := tlpMarking(doc.TLP); ok {
		b.bundle.put(marking)
		b.markings = []string{marking.ID}
	}
	if doc.Publisher != "" {
		author := identity{common: b.fact("identity", "publisher", doc.Publisher), Name: doc.Publisher, Class: "organization"}
		b.bundle.put(author)
		b.author = author.ID
	}
	return b
}

// add puts an object in the bundle and the report, once.
func (b *builder) add(id string, object any) string {
	if !b.added[id] {
		b.bundle.put(object)
		b.added[id], b.contents = true, append(b.contents, id)
	}
	return id
}

// addFindings puts objects before the relationships that name them, as importers need.
func (b *builder) addFindings() {
	r := b.report
	// unquoted holds the findings whose objects have no place for their evidence.
	var unquoted []explained
	for _, e := range intel.Kept(r.Entities) {
		id, quoted := b.addEntity(e)
		if b.ids[e.ID] = id; !quoted {
			unquoted = append(unquoted, explained{e.Finding, "Why the report is linked to " + e.Name})
		}
	}
	for _, t := range intel.Kept(r.Techniques) {
		b.ids[t.ID] = b.addTechnique(t)
		unquoted = append(unquoted, explained{t.Finding, "Why the report is mapped to " + t.Attack.ID})
	}
	for _, o := range intel.Kept(r.Observables) {
		if b.ids[o.ID] = b.addObservable(o); o.Indicator {
			b.observed[o.ID] = b.ids[o.ID]
			b.ids[o.ID] = b.addIndicator(o)
		} else {
			unquoted = append(unquoted, explained{o.Finding, "Not an indicator. Role: " + string(o.Role) + "; " + o.Why})
		}
	}
	for _, rule := range intel.Kept(r.Rules) {
		b.addRule(rule)
	}
	related := b.addRelations()
	for _, e := range unquoted {
		if !related[b.ids[e.ID]] {
			b.addNote(e)
		}
	}
}

// explained is a finding with the heading for a note on it.
type explained struct {
	intel.Finding
	abstract string
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
