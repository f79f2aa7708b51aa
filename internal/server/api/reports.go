package api

import (
	"context"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// A ReportPath names a report. Embed it in an operation's input.
type ReportPath struct {
	ID string `path:"id" pattern:"^[0-9a-fA-F]{6,64}$" doc:"The report's SHA-256, or six or more digits of its start"`
}

// find returns the whole id.
func (p ReportPath) find(ctx context.Context, base *dossier.Base) (string, error) {
	entry, err := base.Find(ctx, p.ID)
	return entry.SHA256, err
}

type pageQuery struct {
	FilterQuery
	After string `query:"after" doc:"The next of the page before"`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

type reportPage struct {
	Reports []intel.Entry `json:"reports"`
	Next    string        `json:"next,omitempty" doc:"What to give as after, if there are more"`
}

type newMarking struct {
	ReportPath
	Body struct {
		TLP  marking `json:"tlp" minLength:"1"`
		Note string  `json:"note,omitempty" maxLength:"2000"`
	}
}

func (a *api) reports() {
	add(a, op{route.Reader, "GET /api/reports", "list-reports", "The stored reports, the newest first"},
		func(ctx context.Context, base *dossier.Base, in *pageQuery) (page reportPage, _ error) {
			filter, err := in.filter()
			if err == nil {
				page.Reports, page.Next, err = base.Page(ctx, filter, in.After, in.Limit)
			}
			return page, err
		})
	add(a, op{route.Reader, "GET /api/reports/{id}", "get-report", "A report's text and findings, as reviewed"},
		func(ctx context.Context, base *dossier.Base, in *ReportPath) (*intel.Report, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return nil, err
			}
			return base.Report(ctx, id)
		})
	add(a, op{route.Analyst, "PUT /api/reports/{id}/tlp", "mark-report", "Give a report another marking"},
		func(ctx context.Context, base *dossier.Base, in *newMarking) (intel.Entry, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return intel.Entry{}, err
			}
			return base.Mark(ctx, id, intel.TLP(in.Body.TLP), in.Body.Note)
		})
	add(a, op{route.Admin, "DELETE /api/reports/{id}", "delete-report", "Remove a report, its original and all that was derived from it"},
		func(ctx context.Context, base *dossier.Base, in *ReportPath) (none, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return none{}, err
			}
			return none{}, base.Delete(ctx, id)
		})
}
