// Package knowledge holds the pages that question the stored reports: search, profiles, ask and match.
package knowledge

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/typed"
)

// longest bounds a query or a question, as the API does.
const longest = 1000

// A query is what a page's address says.
type query struct{ url.Values }

func (q query) value(key string) string { return strings.TrimSpace(q.Get(key)) }

func (q query) words() string {
	words := []rune(q.value("q"))
	return string(words[:min(len(words), longest)])
}

func (q query) number(key string) int {
	n, _ := strconv.Atoi(q.value(key)) // What is no number counts as 0.
	return n
}

// filters returns the parts that choose reports, as the API takes them.
func (q query) filters() url.Values {
	given := url.Values{}
	for _, key := range []string{"since", "until", "source", "tlp", "entity", "technique"} {
		if q.value(key) != "" {
			given.Set(key, q.value(key))
		}
	}
	return given
}

func (q query) filter() (dossier.Filter, error) {
	f := q.filters()
	return typed.Filter{
		Since: f.Get("since"), Until: f.Get("until"), Source: f.Get("source"), Markings: f["tlp"], Entities: f["entity"], Techniques: f["technique"],
	}.Parse("")
}

// asking returns the address of a page for some words, with the same filters.
func (q query) asking(path, words string) string {
	changed := q.filters()
	changed.Set("q", words)
	return path + "?" + changed.Encode()
}
