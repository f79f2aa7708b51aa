package api

import (
	"context"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// A CVEPath names a vulnerability.
type CVEPath struct {
	ID string `path:"id" maxLength:"100" doc:"A CVE's or an advisory's id"`
}

type cveList struct {
	CVEs []*dossier.CVE `json:"cves" doc:"An advisory may name several"`
}

type productQuery struct {
	Product string `query:"product" required:"true" maxLength:"300" doc:"A product's or package's name, or a CPE"`
	Skip    int    `query:"skip" minimum:"0"`
	Limit   int    `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

type operatorList struct {
	Operators []*dossier.Operator `json:"operators"`
	Total     int                 `json:"total"`
}

type newCorrection struct {
	CVEPath
	Body struct {
		dossier.CVECorrection
		Note string `json:"note,omitempty" maxLength:"2000"`
	}
}

func (a *api) cves() {
	add(a, op{route.Reader, "GET /api/cves", "list-operators", "The operators of the stored CVEs that name a product"},
		func(ctx context.Context, base *dossier.Base, in *productQuery) (list operatorList, err error) {
			list.Operators, list.Total, err = base.OperatorsFor(ctx, in.Product, in.Skip, in.Limit)
			return list, err
		})
	add(a, op{route.Reader, "GET /api/cves/{id}", "get-cve", "A vulnerability's records, operator and corrections"},
		func(ctx context.Context, base *dossier.Base, in *CVEPath) (cveList, error) {
			cves, err := base.CVEs(ctx, in.ID)
			if err == nil && len(cves) == 0 {
				err = dossier.ErrNoCVE
			}
			return cveList{cves}, err
		})
	add(a, op{route.Analyst, "PATCH /api/cves/{id}/correction", "correct-operator", "Set fields of an operator for good. A list replaces the whole of the old one"},
		func(ctx context.Context, base *dossier.Base, in *newCorrection) (*dossier.Operator, error) {
			return base.CorrectCVE(ctx, in.ID, &in.Body.CVECorrection, in.Body.Note)
		})
	add(a, op{route.Analyst, "DELETE /api/cves/{id}/correction", "undo-corrections", "Take back all corrections of an operator"},
		func(ctx context.Context, base *dossier.Base, in *CVEPath) (*dossier.Operator, error) {
			return base.CorrectCVE(ctx, in.ID, nil, "")
		})
}
