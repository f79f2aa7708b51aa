package taxii

import (
	"net/http"
	"strconv"
	"strings"
)

// A refusal is an error of the caller's.
type refusal struct {
	status int
	why    string
}

func (r refusal) Error() string { return r.why }

// WithErrors has the server's own refusals, such as that of a wrong password, written in TAXII's form under its paths.
func WithErrors(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, prefix) {
			w = response{w}
		}
		next.ServeHTTP(w, r)
	}
}

type response struct{ http.ResponseWriter }

// Refuse answers with TAXII's error resource.
func (w response) Refuse(status int, description string) {
	write(w, status, map[string]string{"title": http.StatusText(status), "description": description, "http_status": strconv.Itoa(status)})
}

func notFound(http.ResponseWriter, *http.Request) (any, error) {
	return nil, refusal{http.StatusNotFound, "there is no such resource; start at " + prefix + ", and end each path with a slash"}
}

func readOnly(_ http.ResponseWriter, r *http.Request) (any, error) {
	if _, err := collectionOf(r); err != nil {
		return nil, err
	}
	return nil, refusal{http.StatusForbidden, "the collections are read-only; reports enter them by being published"}
}
