package taxii

import (
	"net/http"
	"net/url"

	"github.com/dossier-cti/dossier/internal/server/route"
)

type collection struct {
	ID          string   `json:"id"`
	Alias       string   `json:"alias"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	CanRead     bool     `json:"can_read"`
	CanWrite    bool     `json:"can_write"`
	MediaTypes  []string `json:"media_types"`
	blockable   bool
}

// collections are in the order of their ids, as TAXII asks. Clients store those, so they never change.
func collections() []collection {
	return []collection{{
		ID: "3b0f6c1e-7d24-4a58-9e63-51c8a2d4f790", Alias: "reports", Title: "Published reports", CanRead: true, MediaTypes: []string{stixType},
		Description: "All objects of the published reports, each before those that name it.",
	}, {
		ID: "8e5a92d7-40c3-4f1b-b6d8-27f9c03e6a15", Alias: "indicators", Title: "Indicators", CanRead: true, MediaTypes: []string{stixType},
		Description: "Only the indicators that are safe to block or detect, each with valid_until.", blockable: true,
	}}
}

func collectionOf(r *http.Request) (collection, error) {
	for _, c := range collections() {
		if name := r.PathValue("collection"); name == c.ID || name == c.Alias {
			return c, nil
		}
	}
	return collection{}, refusal{http.StatusNotFound, "there is no such collection; " + root + "collections/ lists them"}
}

// discovery gives whole URLs. TAXII allows paths, but many clients cannot follow one.
func discovery(public *url.URL) endpoint {
	return func(_ http.ResponseWriter, r *http.Request) (any, error) {
		address := url.URL{Scheme: "http", Host: r.Host, Path: root}
		if public != nil {
			address.Scheme, address.Host = public.Scheme, public.Host
		} else if r.TLS != nil {
			address.Scheme = "https"
		}
		return map[string]any{
			"title": "Dossier", "description": "Threat reports that analysts have published.", "default": address.String(), "api_roots": []string{address.String()},
		}, nil
	}
}

func apiRoot(http.ResponseWriter, *http.Request) (any, error) {
	return map[string]any{"title": "Dossier", "versions": []string{mediaType}, "max_content_length": route.MaxBody}, nil
}

func listCollections(http.ResponseWriter, *http.Request) (any, error) {
	return map[string]any{"collections": collections()}, nil
}

func describeCollection(_ http.ResponseWriter, r *http.Request) (any, error) { return collectionOf(r) }
