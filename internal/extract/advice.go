package extract

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/technique"
)

// Advice is what a language model made of a report, once checked. It enters each stage, so that the
// later ones give its threats their indicators and its techniques their tactics. The zero value changes nothing.
type Advice struct {
	Techniques technique.Opinion
	// Threats, which covers organisations, and Victims are added, or replace the entities with their ids.
	Threats, Victims []entity.Found
	// Relations does the same, but adds none between two findings that have one.
	Relations []intel.Relation
	// Read says that the model understood the report, whatever its language.
	Read bool
	// Gaps tells what the model did not read.
	Gaps []string
}

// Survey returns the classifier's leads in a report that this pipeline made, for a language model to choose from.
func (p *Pipeline) Survey(report *intel.Report, in entity.Input) (*technique.Survey, error) {
	return p.techniques.Survey(technique.Input{Doc: in.Doc, Outline: in.Outline, Rules: in.Rules, Known: report.Meanings})
}

func (a Advice) gaps(foreign bool) []string {
	if a.Read || !foreign {
		return a.Gaps
	}
	return append([]string{"behaviour, victims and new names in the text that is not English, which need a capable language model (--llm)"}, a.Gaps...)
}

func (a Advice) relate(relations []intel.Relation, entities []entity.Found) []intel.Relation {
	kept := func(id string) bool {
		return slices.ContainsFunc(entities, func(e entity.Found) bool { return e.ID == id && e.Kept() })
	}
	for _, change := range a.Relations {
		i := slices.IndexFunc(relations, func(r intel.Relation) bool { return r.Source == change.Source && r.Target == change.Target })
		switch {
		case i >= 0 && relations[i].ID == change.ID && !change.Kept():
			relations[i].SetAside = change.SetAside
		case i < 0 && change.Kept() && kept(change.Source) && kept(change.Target):
			relations = append(relations, change)
		}
	}
	return relations
}
