package victim

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Candidate is a country, region, sector or system that a report names, for whatever reason.
type Candidate struct {
	Kind       intel.EntityKind
	Name, Code string
	Mentions   []Mention
}

// These bound the work on a hostile report. The world has fewer countries, and no real report as many products.
const maxCandidates, maxMentions = 1000, 40

// Candidates returns the candidates in order of first mention, with each mention's features.
func Candidates(in entity.Input, cat *catalog.Catalog, threats []entity.Found) []*Candidate {
	var marks []wording.Mark
	for _, threat := range threats {
		if threat.Kind.IsThreat() {
			for _, span := range threat.Mentions {
				marks = append(marks, wording.Mark{Span: span, Kind: threat.Kind})
			}
		}
	}
	names := wording.New(in.Doc, marks)

	var candidates []*Candidate
	byKey := map[string]*Candidate{}
	marks = nil
	for _, sentence := range in.Doc.Sentences {
		if section := in.Outline.At(sentence.Start); section == outline.References || section == outline.Boilerplate {
			continue
		}
		for _, t := range termsIn(in, cat, sentence) {
			key := string(t.kind) + prose.Key(t.name)
			c := byKey[key]
			if names.Marked(t.Span) || c == nil && len(candidates) == maxCandidates {
				continue
			}
			if c == nil {
				c = &Candidate{Kind: t.kind, Name: t.name, Code: t.code}
				byKey[key], candidates = c, append(candidates, c)
			}
			if len(c.Mentions) < maxMentions {
				c.Mentions = append(c.Mentions, Mention{Span: t.Span, form: t.form})
				marks = append(marks, wording.Mark{Span: t.Span, Kind: markOf(t.kind)})
			}
		}
	}
	text := names.With(marks)
	for _, c := range candidates {
		for i := range c.Mentions {
			c.Mentions[i].describe(in, text, c)
		}
	}
	return candidates
}

// markOf treats regions as countries, as reports speak of them alike and name too few to learn from.
func markOf(kind intel.EntityKind) intel.EntityKind {
	if kind == intel.Region {
		return intel.Country
	}
	return kind
}
