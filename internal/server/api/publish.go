package api

import (
	"context"
	"errors"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// A PublishRequest names what an analyst has approved.
type PublishRequest struct {
	Revision int64 `json:"revision" doc:"The revision that you reviewed. If the report has changed since, the answer is 409"`
}

func (a *api) publishing() {
	const path = " /api/reports/{id}/publication"
	add(a, op{route.Reader, "GET" + path, "get-publication", "Whether a report is published, and has changed since"},
		func(ctx context.Context, base *dossier.Base, in *ReportPath) (intel.Publication, error) {
			return in.publication(ctx, base, base.Publication)
		})
	add(a, op{route.Analyst, "PUT" + path, "publish-report", "Serve a report over TAXII, exactly as it was reviewed"},
		func(ctx context.Context, base *dossier.Base, in *struct {
			ReportPath
			Body PublishRequest
		}) (intel.Publication, error) {
			return in.publication(ctx, base, func(ctx context.Context, id string) (intel.Publication, error) {
				return base.Publish(ctx, id, in.Body.Revision)
			})
		})
	add(a, op{route.Analyst, "DELETE" + path, "retract-report", "Revoke all that a report has published"},
		func(ctx context.Context, base *dossier.Base, in *ReportPath) (intel.Publication, error) {
			return in.publication(ctx, base, base.Retract)
		})
}

// publication finds the report, and then reads or changes its state.
func (p ReportPath) publication(ctx context.Context, base *dossier.Base, do func(context.Context, string) (intel.Publication, error)) (state intel.Publication, err error) {
	id, err := p.find(ctx, base)
	if err == nil {
		state, err = do(ctx, id)
	}
	if errors.Is(err, dossier.ErrUnpublished) {
		err = huma.Error409Conflict(err.Error())
	}
	return state, err
}
