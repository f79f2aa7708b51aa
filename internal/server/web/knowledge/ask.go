package knowledge

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// asked is what the page for questions shows.
type asked struct {
	query
	intel.Reply
	problem string
	// verdicts holds what users last said of each answer to the question.
	verdicts map[string]intel.Verdict
}

// Ask answers a question. With "all" in its query it gives a long list whole.
func Ask(r *http.Request, caller route.Caller) (_ ui.Page, err error) {
	a := asked{query: query{r.URL.Query()}, verdicts: map[string]intel.Verdict{}}
	if a.words() != "" {
		a.problem, err = ui.Problem(r.Context(), a.load(r.Context(), caller.Base))
	}
	return ui.Page{Title: cmp.Or(inert.Safe(a.words()), "Ask"), Body: askPage(a), Assets: "knowledge"}, err
}

func (a *asked) load(ctx context.Context, base *dossier.Base) error {
	filter, err := a.filter()
	if err != nil {
		return err
	}
	options := dossier.AskOptions{Filter: filter, Limit: 20}
	if a.Has("all") {
		options.Limit = 1000
	}
	if a.Reply, err = base.Ask(ctx, a.words(), options); err != nil {
		return err
	}
	log, err := base.Feedback(ctx)
	for _, f := range log {
		if strings.EqualFold(strings.TrimRight(f.Question, "? "), strings.TrimRight(a.words(), "? ")) {
			a.verdicts[f.Answer] = f.Verdict
		}
	}
	return err
}
