package taxii

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

// An envelope is one page. TAXII forbids empty lists.
type envelope[T any] struct {
	More bool `json:"more"`
	// Next is when the page's last object was added, so it needs no state and survives a restart.
	Next     string   `json:"next,omitempty"`
	Objects  []T      `json:"objects,omitempty"`
	Versions []string `json:"versions,omitempty"`
}

type record struct {
	ID        string `json:"id"`
	Added     string `json:"date_added"`
	Version   string `json:"version"`
	MediaType string `json:"media_type"`
}

// dateAdded writes a time to the microsecond, as TAXII demands of its own. A version stays as its object spells it.
func dateAdded(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000000Z") }

func objects(w http.ResponseWriter, r *http.Request) (any, error) {
	return page(w, r, false, func(o intel.PublishedObject) json.RawMessage { return o.JSON })
}

func manifest(w http.ResponseWriter, r *http.Request) (any, error) {
	return page(w, r, false, func(o intel.PublishedObject) record {
		return record{o.ID, dateAdded(o.Added), stixobject.Timestamp(o.Version), stixType}
	})
}

func versions(w http.ResponseWriter, r *http.Request) (any, error) {
	e, err := page(w, r, true, func(o intel.PublishedObject) string { return stixobject.Timestamp(o.Version) })
	e.Versions, e.Objects = e.Objects, nil
	return e, err
}

// page finds what a request asks for, and gives each object in some form.
func page[T any](w http.ResponseWriter, r *http.Request, allVersions bool, form func(intel.PublishedObject) T) (e envelope[T], err error) {
	q, err := queryOf(r)
	if err != nil || q.otherSpec {
		return e, err
	}
	q.Versions.All = q.Versions.All || allVersions
	found, more, err := route.From(r.Context()).Base.Objects(r.Context(), q.ObjectQuery)
	if err != nil || len(found) == 0 {
		return e, err
	}
	first, last := found[0].Added, found[len(found)-1].Added
	w.Header().Set("X-TAXII-Date-Added-First", dateAdded(first))
	w.Header().Set("X-TAXII-Date-Added-Last", dateAdded(last))
	if e.More = more; more {
		e.Next = strconv.FormatInt(last.UnixMilli(), 10)
	}
	for _, o := range found {
		e.Objects = append(e.Objects, form(o))
	}
	return e, nil
}

// queryOf joins a request's parameters with the collection and the object that its path names.
func queryOf(r *http.Request) (query, error) {
	c, err := collectionOf(r)
	if err != nil {
		return query{}, err
	}
	q, err := parseQuery(r.URL.RawQuery)
	q.Blockable = c.blockable
	id := r.PathValue("id")
	if err != nil || id == "" {
		return q, err
	}
	q.IDs = []string{id}
	// An object that the filters leave out gives an empty page, and only an unknown one an error.
	known, _, err := route.From(r.Context()).Base.Objects(r.Context(), intel.ObjectQuery{IDs: q.IDs, Blockable: q.Blockable, Limit: 1})
	if err == nil && len(known) == 0 {
		err = refusal{http.StatusNotFound, "the collection has no such object"}
	}
	return q, err
}
