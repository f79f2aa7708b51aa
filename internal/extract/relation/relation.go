// Package relation joins a report's findings: who uses what, against whom, and what shows it.
//
// A relation is made where one sentence holds both ends. Failing that, a finding
// goes to the report's subject, with less confidence, if one subject stands out.
package relation

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
)

// Input holds the findings. Those that were set aside get no relations.
type Input struct {
	Doc *intel.Document
	// Entities has the weightiest threats first.
	Entities    []entity.Found
	Observables []intel.Observable
	Techniques  []intel.Technique
}

// The methods, with how far each is trusted.
const (
	sameSentence, sameSentenceConfidence = "same-sentence", 0.7
	underHeading, underHeadingConfidence = "under-heading", 0.6
	reportSubject, subjectConfidence     = "report-subject", 0.45
)

// Extract returns the relations.
func Extract(in Input, attack *catalog.Attack) []intel.Relation {
	l := linker{doc: in.Doc, seen: map[string]bool{}}
	entities := intel.Kept(in.Entities)
	l.index(entities)
	techniques := intel.Kept(in.Techniques)
	for i := range entities {
		l.linkEntity(&entities[i], techniques, attack)
	}
	for _, t := range techniques {
		l.linkTechnique(t)
	}
	for _, o := range in.Observables {
		if o.Indicator {
			l.linkIndicator(o)
		}
	}
	return l.relations
}

type linker struct {
	doc *intel.Document
	// mentions holds those of malware, tools, actors and campaigns, in order.
	mentions []mention
	headings []intel.Block
	// The subjects are nil where the report has none, or several of like weight.
	actor, malware *entity.Found
	// lead is the weightiest actor, campaign or malware.
	lead      *entity.Found
	relations []intel.Relation
	seen      map[string]bool
}

type mention struct {
	intel.Span
	of *entity.Found
}

func (l *linker) index(entities []entity.Found) {
	byKind := map[intel.EntityKind][]*entity.Found{}
	for i := range entities {
		e := &entities[i]
		if !slices.Contains([]intel.EntityKind{intel.Malware, intel.Tool, intel.Actor, intel.Campaign}, e.Kind) {
			continue
		}
		byKind[e.Kind] = append(byKind[e.Kind], e)
		if l.lead == nil && e.Kind != intel.Tool {
			l.lead = e
		}
		for _, span := range e.Mentions {
			l.mentions = append(l.mentions, mention{span, e})
		}
	}
	slices.SortStableFunc(l.mentions, func(a, b mention) int { return cmp.Compare(a.Start, b.Start) })
	l.actor, l.malware = dominant(byKind[intel.Actor]), dominant(byKind[intel.Malware])
	for _, block := range l.doc.Blocks {
		if block.Kind == intel.Heading {
			l.headings = append(l.headings, block)
		}
	}
}

// dominant returns the first of a ranking if it outweighs the second twice over.
func dominant(ranked []*entity.Found) *entity.Found {
	if len(ranked) == 0 || len(ranked) > 1 && ranked[0].Weight < 2*ranked[1].Weight {
		return nil
	}
	return ranked[0]
}

// namedIn returns the entities of the given kinds that a span names, in order.
func (l *linker) namedIn(span intel.Span, kinds ...intel.EntityKind) []*entity.Found {
	var named []*entity.Found
	for _, m := range l.mentions[intel.Locate(l.mentions, span.Start-1)+1:] {
		if m.Start >= span.End {
			break
		}
		if slices.Contains(kinds, m.of.Kind) && !slices.Contains(named, m.of) {
			named = append(named, m.of)
		}
	}
	return named
}

// add records a relation, unless it is there already.
func (l *linker) add(source string, verb intel.RelationType, target, method string, confidence float64, evidence intel.Evidence) {
	id := intel.FindingID("relation", source, string(verb), target)
	if l.seen[id] {
		return
	}
	l.seen[id] = true
	l.relations = append(l.relations, intel.Relation{
		Finding: intel.Finding{ID: id, Confidence: confidence, Method: method, Evidence: []intel.Evidence{evidence}},
		Source:  source, Type: verb, Target: target,
	})
}
