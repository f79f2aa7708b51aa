package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/taxii"
)

// mount puts each route behind its rule, and all of them behind the guards.
func (s *Server) mount(routes []route.Route) (http.Handler, error) {
	mux := http.NewServeMux()
	for _, r := range routes {
		if r.Role < route.Anyone || r.Role > route.Admin || !strings.Contains(r.Pattern, " /") {
			return nil, fmt.Errorf("the route %q needs a role and a method", r.Pattern)
		}
		mux.Handle(r.Pattern, s.ruled(r))
	}
	return s.logged(taxii.WithErrors(s.guarded(mux))), nil
}

// ruled lets only those call a route who have its role, within the limits of rate and size.
func (s *Server) ruled(rule route.Route) http.HandlerFunc {
	maxBody := cmp.Or(rule.MaxBody, route.MaxBody)
	return func(w http.ResponseWriter, r *http.Request) {
		caller, err := s.gate.Identify(r)
		note(r.Context(), rule.Pattern, caller.Name)
		switch {
		case err != nil && rule.Role != route.Anyone:
			s.fail(w, err)
		case !s.gate.Allow(r, caller):
			w.Header().Set("Retry-After", "1")
			route.Refuse(w, http.StatusTooManyRequests, "too many requests; slow down")
		case caller.Role == route.Anyone && rule.Role != route.Anyone:
			challenge(w, r)
		case caller.Role < rule.Role:
			route.Refuse(w, http.StatusForbidden, fmt.Sprintf("this needs the role %s, and yours is %s", rule.Role, caller.Role))
		case r.ContentLength > maxBody:
			route.Refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is larger than the limit of %d bytes", maxBody))
		default:
			r = r.WithContext(route.With(r.Context(), caller))
			r.Body = http.MaxBytesReader(w, r.Body, maxBody)
			rule.Handler.ServeHTTP(w, r)
		}
	}
}

// challenge sends a person to the form, and tells a program what to send.
func challenge(w http.ResponseWriter, r *http.Request) {
	// Some TAXII clients accept HTML by default, and send their password only after a 401.
	if _, program := w.(route.Refuser); !program && r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Redirect(w, r, "/login?"+url.Values{"next": {r.URL.RequestURI()}}.Encode(), http.StatusSeeOther)
		return
	}
	w.Header().Set("WWW-Authenticate", `Bearer realm="Dossier"`)
	if r.Header.Get("Sec-Fetch-Mode") == "" {
		// A browser would answer this one with a dialogue of its own.
		w.Header().Add("WWW-Authenticate", `Basic realm="Dossier"`)
	}
	route.Refuse(w, http.StatusUnauthorized, "sign in, or send a token as Bearer or as the Basic password")
}

// fail keeps a fault's words for the log, as they name the database.
func (s *Server) fail(w http.ResponseWriter, err error) {
	s.Log.Error("knowledge base", "error", err)
	w.Header().Set("Retry-After", "10")
	route.Refuse(w, http.StatusServiceUnavailable, route.Unavailable)
}
