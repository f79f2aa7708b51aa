// Package settings holds the pages for what a team has told Dossier, and for its accounts.
package settings

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// A part is one tab.
type part struct {
	name, label string
	role        route.Role
	view        func(*http.Request, route.Caller) (templ.Component, error)
}

func parts(role route.Role) []part {
	return slices.DeleteFunc([]part{
		{"interests", "Interests", route.Reader, interests},
		{"corrections", "Corrections", route.Reader, corrections},
		{"sources", "Sources", route.Reader, sources},
		{"you", "Password and tokens", route.Reader, own},
		{"accounts", "Accounts", route.Admin, accounts},
	}, func(p part) bool { return p.role > role })
}

// Page shows the part that the path names, or the first.
func Page(r *http.Request, caller route.Caller) (ui.Page, error) {
	all := parts(caller.Role)
	i := slices.IndexFunc(all, func(p part) bool { return p.name == cmp.Or(r.PathValue("part"), all[0].name) })
	if i < 0 {
		return ui.Page{}, ui.Missing()
	}
	body, err := all[i].view(r, caller)
	return ui.Page{Title: all[i].label, Body: page(all, i, body), Assets: "settings"}, err
}

// paged returns the part of a list that a request asks for, and the way to the others.
func paged[T any](r *http.Request, all []T) ([]T, templ.Component) {
	const size = 40
	number, _ := strconv.Atoi(r.FormValue("page"))
	number = min(max(number, 1), max(len(all)-1, 0)/size+1)
	return all[(number-1)*size : min(number*size, len(all))], ui.Pager(r.URL.Query(), number, number*size < len(all))
}
