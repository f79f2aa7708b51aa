// Package entity finds the named things in a report, and keeps those that it is about.
//
// Threats go through three trained stages, each in a package of its own: finding
// mentions, grouping the names of one thing, and judging its relevance.
package entity

import (
	"cmp"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/rule"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Input is a document, with what earlier stages found in it.
type Input struct {
	Doc     *intel.Document
	Outline outline.Outline
	// Values holds the addresses, paths and CVEs. A name inside one is no mention.
	Values []scan.Match
	// Rules is where detection rules stand, in order.
	Rules []intel.Span
	// Foreign says that much of the text is not in English.
	Foreign bool
}

// NewInput runs the earlier stages, for a caller that wants entities alone.
func NewInput(doc *intel.Document) (Input, error) {
	values, err := scan.Document(doc, outline.HeadsOf(doc))
	if err != nil {
		return Input{}, err
	}
	_, rules := rule.Extract(doc)
	return Input{Doc: doc, Outline: outline.Of(doc), Values: values, Rules: rules}, nil
}

// Text divides the document into the words that the models read.
func (in Input) Text(cat *catalog.Catalog) *mention.Text {
	return mention.Read(in.Doc, in.Outline, in.InValue, cat)
}

// Found is an entity with all of its mentions, of which its evidence holds only some.
type Found struct {
	intel.Entity
	Mentions []intel.Span
	// References holds, in order, the places where "the group", "the loader" or "it" means this entity.
	References []intel.Span
	// Weight says how much of the report is about it. Only the order of weights means anything.
	Weight float64
}

// Vulnerabilities returns the CVEs, in order of first mention.
func Vulnerabilities(in Input) []Found {
	var c collector
	for _, value := range in.Values {
		if value.Kind == scan.CVE {
			section, reason := in.Outline.At(value.Start), ""
			if section == outline.References || section == outline.Boilerplate {
				reason = onlyInClutter
			}
			c.add(intel.Entity{Kind: intel.Vulnerability, Name: value.Value}, value.Span, reason)
		}
	}
	return c.finish(in.Doc, "cve-id", func(int) float64 { return 0.95 })
}

const onlyInClutter = "named only in references or page clutter"

// A collector groups mentions by the entity's name. One mention with no reason against it keeps the entity.
type collector struct {
	found  []Found
	byName map[string]int
}

func (c *collector) add(e intel.Entity, mention intel.Span, against string) {
	i, seen := c.byName[e.Name]
	if !seen {
		if c.byName == nil {
			c.byName = map[string]int{}
		}
		e.SetAside = against
		i, c.byName[e.Name], c.found = len(c.found), len(c.found), append(c.found, Found{Entity: e})
	}
	f := &c.found[i]
	if against == "" && !f.Kept() {
		f.SetAside, f.Mentions = "", nil
	}
	if against == "" || !f.Kept() {
		f.Mentions = append(f.Mentions, mention)
	}
}

func (c *collector) finish(doc *intel.Document, method string, confidence func(mentions int) float64) []Found {
	for i := range c.found {
		f := &c.found[i]
		f.Method, f.Confidence = method, confidence(len(f.Mentions))
		f.cite(doc)
	}
	return c.found
}

// cite gives the entity its id, and the evidence of its first mentions.
func (f *Found) cite(doc *intel.Document) {
	// A name in Chinese or Korean has no key.
	f.ID = intel.FindingID(string(f.Kind), cmp.Or(prose.Key(f.Name), f.Name))
	for _, mention := range f.Mentions[:min(len(f.Mentions), intel.MaxEvidence)] {
		f.Evidence = append(f.Evidence, doc.Cite(mention))
	}
}

// InValue reports whether a span is part of an address, path or rule.
func (in Input) InValue(span intel.Span) bool {
	if i := intel.Locate(in.Rules, span.Start); i >= 0 && in.Rules[i].Overlaps(span) {
		return true
	}
	i := intel.Locate(in.Values, span.Start)
	return i >= 0 && in.Values[i].Overlaps(span) && in.Values[i].Doubt == ""
}
