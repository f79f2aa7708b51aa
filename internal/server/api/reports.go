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

func (a *api) reports() {
	add(a, op{route.Reader, "GET /api/reports/{id}", "get-report", "A report's text and findings, as reviewed"},
		func(ctx context.Context, base *dossier.Base, in *ReportPath) (*intel.Report, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return nil, err
			}
			return base.Report(ctx, id)
		})
}
