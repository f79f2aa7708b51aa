package victim

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// ExcuseOrganisations sets aside each organisation that is named only as impersonated, spared, a responder or the like.
func ExcuseOrganisations(doc *intel.Document, entities []entity.Found) {
	isVictim := func(e entity.Found) bool { return e.Kind == intel.Organisation && e.Kept() }
	// Most reports name none, and need no marking.
	if !slices.ContainsFunc(entities, isVictim) {
		return
	}
	var marks []wording.Mark
	for _, e := range entities {
		for _, span := range e.Mentions {
			marks = append(marks, wording.Mark{Span: span, Kind: e.Kind})
		}
	}
	text := wording.New(doc, marks)
	for i, e := range entities {
		if !isVictim(e) {
			continue
		}
		var reason excuse
		if !slices.ContainsFunc(e.Mentions[:min(len(e.Mentions), maxMentions)], func(span intel.Span) bool {
			reason = excuseOf(text.Words(wording.Window(doc, span)), span, e.Kind)
			return reason == ""
		}) {
			entities[i].SetAside = string(reason)
		}
	}
}
