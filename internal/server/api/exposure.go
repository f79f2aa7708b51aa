package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/html"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/survey"
)

type exposureQuery struct {
	rawRequest
	Format string `query:"format" enum:"json,html" default:"json" doc:"html is one page to forward"`
}

func (a *api) exposure() {
	const path = "/api/exposure"
	register(a, op{route.Reader, "POST " + path, "exposure", "Which CVEs lead to the assets that matter, and what to fix first. It stores nothing"},
		[]func(*huma.Operation){func(o *huma.Operation) {
			o.MaxBodyBytes = survey.MaxBytes
			o.Responses = map[string]*huma.Response{"200": {Description: "The result", Content: map[string]*huma.MediaType{"application/json": {}, "text/html": {}}}}
		}}, a.survey)
	text := func(doc string) *huma.Schema { return &huma.Schema{Type: huma.TypeString, Description: doc} }
	texts := func(doc string) *huma.Schema {
		return &huma.Schema{Type: huma.TypeArray, Items: text(""), Description: doc}
	}
	a.describeForm(path, &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{
		"file":    {Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString, Format: "binary"}, Description: "Inventories, and at most one network file"},
		"example": {Type: huma.TypeBoolean, Description: "Take the files of the example network"},
		"what_if": texts("Changes to try, such as: block office to billing"),
		"actor":   text("Use only the CVEs that this actor, campaign or malware exploits"),
		"report":  text("Use only the CVEs of the report with this id"),
		"asset":   texts("List only these assets"),
		"cve":     texts("List only the verdicts on these"),
	}})
}

func (a *api) survey(_ context.Context, _ *dossier.Base, in *exposureQuery) (*huma.StreamResponse, error) {
	result, err := survey.Run(in.request, a.Analyses)
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		// Writing fails only once the caller has gone.
		if in.Format == "html" {
			attach(ctx, "exposure.html", "text/html; charset=utf-8")
			_ = html.WriteExposure(ctx.BodyWriter(), &result.Result)
		} else {
			attach(ctx, "exposure.json", "application/json")
			_ = result.WriteJSON(ctx.BodyWriter())
		}
	}}, err
}
