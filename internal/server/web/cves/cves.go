// Package cves holds the pages that find a vulnerability, show its operator, and correct that.
package cves

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

const pageSize = 30

// found is what one id or product gave.
type found struct {
	query url.Values
	words string
	// operators is a page of the total.
	operators   []*dossier.Operator
	page, total int
}

// Find lists the vulnerabilities that an id or a product names.
func Find(r *http.Request, caller route.Caller) (_ ui.Page, err error) {
	number, _ := strconv.Atoi(r.FormValue("page"))
	f := found{query: r.URL.Query(), words: strings.TrimSpace(r.FormValue("q")), page: min(max(number, 1), dossier.All/pageSize)}
	if f.words != "" {
		err = f.load(r.Context(), caller.Base)
	}
	return ui.Page{Title: "CVEs", Body: findPage(f), Assets: "cves"}, err
}

func (f *found) load(ctx context.Context, base *dossier.Base) error {
	named, err := base.CVEs(ctx, f.words)
	if err != nil {
		return err
	}
	for _, cve := range named {
		// A rejected one has only its id.
		f.operators = append(f.operators, cmp.Or(cve.Operator, &dossier.Operator{ID: cve.ID, Title: "Rejected or withdrawn"}))
	}
	if f.total = len(named); f.total == 0 {
		f.operators, f.total, err = base.OperatorsFor(ctx, f.words, (f.page-1)*pageSize, pageSize)
	}
	return err
}

// A subject is a vulnerability, with what the reports say of it. Its Operator is nil if no record is stored, or if it is rejected.
type subject struct {
	dossier.CVE
	profile intel.Profile
	// exploitation is set if no record is stored.
	exploitation dossier.Exploitation
}

// Page shows a vulnerability. For an advisory that names several, it lists them.
func Page(r *http.Request, caller route.Caller) (ui.Page, error) {
	id := r.PathValue("id")
	named, err := caller.Base.CVEs(r.Context(), id)
	if err != nil {
		return ui.Page{}, err
	}
	if len(named) > 1 {
		f := found{words: id}
		err := f.load(r.Context(), caller.Base)
		return ui.Page{Title: "CVEs", Body: findPage(f), Assets: "cves"}, err
	}
	s := subject{CVE: dossier.CVE{ID: id}}
	if len(named) == 1 {
		s.CVE = *named[0]
	} else if s.exploitation, err = caller.Base.Exploitation(r.Context(), id); err != nil {
		return ui.Page{}, err
	}
	profiles, err := caller.Base.Profiles(r.Context(), s.ID, dossier.ProfileOptions{Limit: 8})
	for _, p := range profiles {
		if intel.EntityKind(p.Kind) == intel.Vulnerability {
			s.profile = p
		}
	}
	return ui.Page{Title: inert.Safe(s.ID), Body: cvePage(s), Assets: "cves"}, err
}
