package api

import (
	"context"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type inboxQuery struct {
	StagedQuery
	Among int `query:"among" minimum:"1" maximum:"100000" default:"300" doc:"How many of the last reports to be stored are ranked"`
	Skip  int `query:"skip" minimum:"0"`
	Limit int `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

type inbox struct {
	Reports []intel.Ranked `json:"reports"`
	Ranked  int            `json:"ranked" doc:"How many were ranked"`
}

func (a *api) inbox() {
	add(a, op{route.Reader, "GET /api/inbox", "rank-reports", "The latest reports, ranked by the team's interests"},
		func(ctx context.Context, base *dossier.Base, in *inboxQuery) (page inbox, _ error) {
			filter, err := in.filter()
			if err == nil {
				page.Reports, page.Ranked, err = base.Rank(ctx, dossier.RankOptions{Filter: filter, Among: in.Among, Skip: in.Skip, Limit: in.Limit})
			}
			return page, err
		})
	add(a, op{route.Reader, "GET /api/interests", "get-interests", "The team's sectors, countries and products"},
		func(ctx context.Context, base *dossier.Base, _ *none) (intel.Interests, error) {
			return base.Interests(ctx)
		})
	add(a, op{route.Analyst, "PUT /api/interests", "set-interests", "Replace the team's sectors, countries and products"},
		func(ctx context.Context, base *dossier.Base, in *struct{ Body intel.Interests }) (intel.Interests, error) {
			return base.SetInterests(ctx, in.Body)
		})
}
