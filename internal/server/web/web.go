// Package web is the workbench: pages rendered on the server from the caller's knowledge base.
// Its scripts make every change through the REST API.
package web

//go:generate go tool templ generate -log-level error

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/klauspost/compress/gzhttp"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/assets"
	"github.com/dossier-cti/dossier/internal/server/web/cves"
	"github.com/dossier-cti/dossier/internal/server/web/exposure"
	"github.com/dossier-cti/dossier/internal/server/web/inbox"
	"github.com/dossier-cti/dossier/internal/server/web/knowledge"
	"github.com/dossier-cti/dossier/internal/server/web/review"
	"github.com/dossier-cti/dossier/internal/server/web/settings"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// Options holds what pages need beside their caller's knowledge base.
type Options struct {
	Extractor *dossier.Extractor
	// LLM may be nil.
	LLM *dossier.LLM
	// Analyses bounds the incidents and networks that are analysed at once.
	Analyses route.Turns
	// HasToken and HasAccounts say how users can sign in.
	HasToken    bool
	HasAccounts func(context.Context) (bool, error)
	// Log gets the failures that users are not told of.
	Log *slog.Logger
}

// A view makes the page for a request.
type view func(*http.Request, route.Caller) (ui.Page, error)

type page struct {
	path string
	role route.Role
	view view
	// label, if set, puts it in the navigation.
	label string
}

// pages lists them in the order of the navigation. A new page is a .templ file with its view, and a line here.
func (o Options) pages() []page {
	return []page{
		{"/{$}", route.Reader, inbox.Page, "Inbox"},
		{"/reports/{id}", route.Reader, review.Page, ""},
		{"/reports/{id}/parts/{part}", route.Reader, review.Part, ""},
		{"/reports/{id}/pages/{number}", route.Reader, review.Picture(o.Extractor), ""},
		{"/search", route.Reader, knowledge.Search, "Search"},
		{"/entities/{name}", route.Reader, knowledge.Entity, ""},
		{"/ask", route.Reader, knowledge.Ask(o.LLM), "Ask"},
		{"/match", route.Reader, knowledge.Match(o.Extractor, o.Analyses), "Match"},
		{"/cves", route.Reader, cves.Find, "CVEs"},
		{"/cves/{id}", route.Reader, cves.Page, ""},
		{"/exposure", route.Reader, exposure.Page, "Exposure"},
		{"/settings", route.Reader, settings.Page, ""},
		{"/settings/{part}", route.Reader, settings.Page, ""},
		{"/login", route.Anyone, o.login, ""},
		{"/", route.Reader, missing, ""},
	}
}

// Routes returns the pages and their assets.
func Routes(options Options) []route.Route {
	s := site{options.pages(), options.Log}
	routes := []route.Route{{Pattern: assets.Pattern, Role: route.Anyone, Handler: http.HandlerFunc(assets.Serve)}}
	for _, p := range s.pages {
		routes = append(routes, route.Route{Pattern: "GET " + p.path, Role: p.role, Handler: gzhttp.GzipHandler(s.handler(p.view))})
	}
	return append(routes, options.posted(s)...)
}
