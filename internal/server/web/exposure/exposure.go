// Package exposure is the page on which users bring their network, and try changes to it.
// The server keeps none of the files: the page holds them, and sends them with every run.
package exposure

import (
	"net/http"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/diagram"
	"github.com/dossier-cti/dossier/internal/exposure/telling"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/survey"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// The most that the page shows, so that it stays quick. It says what it leaves out.
const (
	mostFigures  = 10
	mostNames    = 100
	mostAssets   = 100
	mostVerdicts = 30
)

// Page takes the files in. The query's "actor" or "report" fills that limit in.
func Page(r *http.Request, caller route.Caller) (ui.Page, error) {
	const offered = 30
	reports, _, err := caller.Base.Page(r.Context(), dossier.Filter{}, "", offered)
	return ui.Page{Title: "Exposure", Body: page(r.URL.Query(), reports), Assets: "exposure"}, err
}

// Result returns the view of a posted form, which is the part of the page that a run replaces.
func Result(turns route.Turns) func(*http.Request, route.Caller) (ui.Page, error) {
	return func(r *http.Request, _ route.Caller) (ui.Page, error) {
		found, err := survey.Run(r, turns)
		if err != nil {
			problem, err := ui.Problem(r.Context(), err)
			return ui.Page{Body: ui.Trouble(problem), Bare: true}, err
		}
		return ui.Page{Body: result(&found.Result), Bare: true}, nil
	}
}

func figure(goal exposure.Goal) *diagram.Graph {
	g := telling.Figure(goal)
	g.Width, g.Height = 724, 400
	return g
}

// worst returns an asset's first verdicts, and whether it has more.
func worst(a exposure.Asset, most int) (verdicts []*exposure.Verdict, more bool) {
	for v := range a.Verdicts {
		if len(verdicts) == most {
			return verdicts, true
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, false
}

func tone(status exposure.Status) string {
	return map[exposure.Status]string{exposure.Affected: "bad", exposure.Unknown: "warn", exposure.NotAffected: "good"}[status]
}
