// Package taxii serves published reports over TAXII 2.1. It is read-only, and shows each caller what their clearance allows.
package taxii

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/dossier-cti/dossier/internal/server/route"
)

const (
	prefix    = "/taxii2/"
	root      = prefix + "dossier/"
	mediaType = "application/taxii+json;version=2.1"
	stixType  = "application/stix+json;version=2.1"
)

// An endpoint returns a resource, and may set headers.
type endpoint func(http.ResponseWriter, *http.Request) (any, error)

// Routes returns the server's routes. public, if it is set, is where clients reach it. Errors that are not the caller's go to the log.
func Routes(public *url.URL, log *slog.Logger) (routes []route.Route) {
	const one = root + "collections/{collection}/"
	for _, e := range []struct {
		pattern string
		answer  endpoint
	}{
		{"GET " + prefix + "{$}", discovery(public)},
		{"GET " + root + "{$}", apiRoot},
		{"GET " + root + "collections/{$}", listCollections},
		{"GET " + one + "{$}", describeCollection},
		{"GET " + one + "objects/{$}", objects},
		{"GET " + one + "manifest/{$}", manifest},
		{"GET " + one + "objects/{id}/{$}", objects},
		{"GET " + one + "objects/{id}/versions/{$}", versions},
		{"GET " + prefix, notFound},
		{"POST " + one + "objects/{$}", readOnly},
		{"DELETE " + one + "objects/{id}/{$}", readOnly},
	} {
		routes = append(routes, route.Route{Pattern: e.pattern, Role: route.Reader, Handler: handler(e.answer, log)})
	}
	return routes
}

func handler(answer endpoint, log *slog.Logger) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !acceptable(r.Header.Values("Accept")) {
			response{w}.Refuse(http.StatusNotAcceptable, "this server speaks TAXII 2.1; accept "+mediaType)
			return
		}
		resource, err := answer(w, r)
		if refused, ok := errors.AsType[refusal](err); ok {
			response{w}.Refuse(refused.status, refused.why)
		} else if err == nil {
			write(w, http.StatusOK, resource)
		} else if r.Context().Err() == nil {
			log.ErrorContext(r.Context(), "knowledge base", "error", err)
			response{w}.Refuse(http.StatusServiceUnavailable, route.Unavailable)
		}
	}
}

func write(w http.ResponseWriter, status int, resource any) {
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(resource) // It fails only if the caller has gone.
}
