package api

import (
	"net/http"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/server/route"
)

// unknown returns the routes for all that no operation takes. The server's own mux would answer
// in plain text, and with the page for missing addresses in it could not tell a wrong path from a wrong method.
func unknown(operations []route.Route) (routes []route.Route) {
	methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}
	known := http.NewServeMux()
	for _, o := range operations {
		known.Handle(o.Pattern, o.Handler)
	}
	refuse := func(w http.ResponseWriter, r *http.Request) {
		allowed := slices.DeleteFunc(append([]string{http.MethodHead}, methods...), func(method string) bool {
			_, pattern := known.Handler(&http.Request{Method: method, URL: r.URL})
			return pattern == ""
		})
		if len(allowed) == 0 {
			route.Refuse(w, http.StatusNotFound, "there is no such operation; /api/openapi.json lists them")
			return
		}
		slices.Sort(allowed)
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		route.Refuse(w, http.StatusMethodNotAllowed, "this path takes only "+w.Header().Get("Allow"))
	}
	for _, method := range methods {
		routes = append(routes, route.Route{Pattern: method + " /api/", Role: route.Reader, Handler: http.HandlerFunc(refuse)})
	}
	return routes
}
