// Package indicator turns the values in a report into observables, and judges whose each is.
//
// Shape alone cannot tell an attacker's domain from the publisher's. The verdict
// weighs what the catalogue knows of a value, where in the report it stands,
// whether the author defanged it, and the words around it.
package indicator

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/allow"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/outline"
)

// Input is a document, with what earlier stages found in it.
type Input struct {
	Doc     *intel.Document
	Outline outline.Outline
	Heads   outline.Heads
	Matches []scan.Match
	// Rules is where detection rules stand, in order. Their strings are patterns, not sightings.
	Rules []intel.Span
	// Allowed is the user's allow-list, which overrules the report.
	Allowed allow.List
}

// Extract returns the observables in order of first mention.
func Extract(in Input, cat *catalog.Catalog) []intel.Observable {
	mentions := mentionsOf(in)
	j := newJudge(in.Doc, cat, mentions)
	items := append(groupFilesApart(in.Doc, mentions), groupValues(withRedirects(mentions, cat))...)
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.mentions[0].Start, b.mentions[0].Start) })

	// A bare host takes after the URLs on it, so those are judged first.
	verdicts, allowed := make([]verdict, len(items)), make([]string, len(items))
	for i, it := range items {
		allowed[i] = in.Allowed.Reason(it.kind, it.value, it.file)
	}
	for _, urls := range []bool{true, false} {
		for i, it := range items {
			if (it.kind == intel.URL) == urls && allowed[i] == "" {
				verdicts[i] = j.judge(it)
			}
		}
	}
	observables := make([]intel.Observable, len(items))
	for i, it := range items {
		observables[i] = it.observable(in.Doc, verdicts[i])
		if allowed[i] != "" {
			allow.SetAside(&observables[i], allowed[i])
		}
	}
	return observables
}

// An item is one observable with all of its mentions, in order.
type item struct {
	kind     intel.ObservableKind
	value    string
	file     *intel.FileDetails
	mentions []*mention
}

// groupValues groups the mentions of all but files.
func groupValues(mentions []*mention) []*item {
	type key struct {
		kind  scan.Kind
		value string
	}
	var items []*item
	byKey := map[key]*item{}
	for _, m := range mentions {
		if m.Kind == scan.CVE || m.isHash() || m.isName() {
			continue
		}
		it := byKey[key{m.Kind, m.Value}]
		if it == nil {
			it = &item{kind: m.Kind.Observable(), value: m.Value}
			byKey[key{m.Kind, m.Value}], items = it, append(items, it)
		}
		it.mentions = append(it.mentions, m)
	}
	return items
}

func (it *item) observable(doc *intel.Document, v verdict) intel.Observable {
	o := intel.Observable{
		Finding: intel.Finding{ID: intel.FindingID(string(it.kind), it.value), Confidence: v.confidence, Method: v.rule},
		Kind:    it.kind, Value: it.value, Role: v.role, Why: v.why, File: it.file,
		Indicator: v.role == intel.RoleAttacker && !v.vague,
	}
	if v.role == intel.RoleBenign || v.role == intel.RoleCitation || v.incomplete {
		o.SetAside = v.why
	}
	if it.kind == intel.Wallet {
		o.Currency = it.mentions[0].Label
	}
	it.doubt(&o)
	// The mention that decided comes first.
	decisive := cmp.Or(v.from, it.mentions[0])
	o.Evidence = append(o.Evidence, doc.Cite(decisive.Span))
	for _, m := range it.mentions {
		if m != decisive && len(o.Evidence) < intel.MaxEvidence {
			o.Evidence = append(o.Evidence, doc.Cite(m.Span))
		}
	}
	return o
}
