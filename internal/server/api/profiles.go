package api

import (
	"context"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type profileQuery struct {
	Name   string `query:"name" required:"true" maxLength:"4096" doc:"A name, alias, ATT&CK id, CVE or indicator"`
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"5" doc:"Of the mentions, and of each facet's connections"`
	Quotes int    `query:"quotes" minimum:"1" maximum:"20" default:"1" doc:"Of the reports that are quoted for each connection"`
}

type profileList struct {
	Profiles []intel.Profile `json:"profiles"`
}

type rulingList struct {
	Rulings []intel.Ruling `json:"rulings"`
}

type newRuling struct {
	A       string           `json:"a" maxLength:"200"`
	B       string           `json:"b" maxLength:"200"`
	Verdict intel.Verdict    `json:"verdict" enum:"same,different,undone"`
	Kind    intel.EntityKind `json:"kind,omitempty" enum:"actor,campaign,malware,tool" doc:"Where the names do not show it"`
	RemarkBody
}

func (a *api) profiles() {
	add(a, op{route.Reader, "GET /api/profiles", "get-profiles", "What the reports and ATT&CK say of a name, with its aliases"},
		func(ctx context.Context, base *dossier.Base, in *profileQuery) (profileList, error) {
			profiles, err := listed(base.Profiles(ctx, in.Name, dossier.ProfileOptions{Limit: in.Limit, Quotes: in.Quotes}))
			return profileList{profiles}, err
		})
	add(a, op{route.Reader, "GET /api/rulings", "list-rulings", "What users have said of pairs of names"},
		func(ctx context.Context, base *dossier.Base, _ *none) (rulingList, error) {
			rulings, err := listed(base.Rulings(ctx))
			return rulingList{rulings}, err
		})
	add(a, op{route.Analyst, "POST /api/rulings", "add-ruling", "Say that two names are one thing's or different things', or undo that"},
		func(ctx context.Context, base *dossier.Base, in *struct{ Body newRuling }) (intel.Ruling, error) {
			r := in.Body
			return base.Rule(ctx, intel.Ruling{Kind: r.Kind, A: r.A, B: r.B, Verdict: r.Verdict, Note: r.Note, TLP: intel.TLP(r.TLP)})
		})
}
