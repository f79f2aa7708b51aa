package web

import (
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/survey"
	"github.com/dossier-cti/dossier/internal/server/web/exposure"
	"github.com/dossier-cti/dossier/internal/server/web/knowledge"
)

// posted lists the views whose input is too large for an address. Like the others, they change nothing.
func (o Options) posted(s site) []route.Route {
	return []route.Route{
		{Pattern: "POST /match", Role: route.Reader, Handler: s.handler(knowledge.Match(o.Extractor, o.Analyses))},
		{Pattern: "POST /exposure", Role: route.Reader, Handler: s.handler(exposure.Result(o.Analyses)), MaxBody: survey.MaxBytes},
	}
}
