package api

import (
	"context"
	"path"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// config leaves out huma's own routes, of which the page of documentation loads scripts from another host.
func config() huma.Config {
	c := huma.DefaultConfig("Dossier", dossier.Version())
	c.OpenAPIPath, c.DocsPath, c.SchemasPath, c.CreateHooks = "", "", "", nil
	c.Transformers = []huma.Transformer{withoutBody}
	c.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaNamer())
	c.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer"},
		"basic": {Type: "http", Scheme: "basic", Description: "A token as the password, with any user name"},
	}
	c.Security = []map[string][]string{{"token": {}}, {"basic": {}}}
	return c
}

// schemaNamer puts the package before a type's name if another type has that name already.
func schemaNamer() func(reflect.Type, string) string {
	taken := map[string]reflect.Type{}
	return func(t reflect.Type, hint string) string {
		name := huma.DefaultSchemaNamer(t, hint)
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct || t.Name() == "" {
			return name
		} else if first, ok := taken[name]; ok && first != t {
			return huma.DefaultSchemaNamer(reflect.TypeFor[none](), path.Base(t.PkgPath())) + name
		}
		taken[name] = t
		return name
	}
}

// problem describes a response that is an error of some type.
func (a *api) problem(description string, body reflect.Type) *huma.Response {
	schema := a.huma.OpenAPI().Components.Schemas.Schema(body, true, "")
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{"application/problem+json": {Schema: schema}}}
}

func (a *api) document() {
	add(a, op{route.Reader, "GET /api/openapi.json", "get-openapi", "This document"},
		func(context.Context, *dossier.Base, *none) (any, error) { return a.huma.OpenAPI(), nil })
}
