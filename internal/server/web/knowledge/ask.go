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
	// summarised says that the server has a language model.
	summarised bool
	// verdicts holds what users last said of each answer to the question.
	verdicts map[string]intel.Verdict
}

// Ask returns the view that answers a question. With "all" in its query it gives a long list whole,
// and with "summary" only what the model, which may be nil, makes of the evidence.
func Ask(model *dossier.LLM) func(*http.Request, route.Caller) (ui.Page, error) {
	return func(r *http.Request, caller route.Caller) (_ ui.Page, err error) {
		a := asked{query: query{r.URL.Query()}, summarised: model != nil, verdicts: map[string]intel.Verdict{}}
		if a.words() != "" {
			a.problem, err = ui.Problem(r.Context(), a.load(r.Context(), caller.Base, model))
		}
		if a.Has("summary") {
			return ui.Page{Body: summary(a), Bare: true}, err
		}
		return ui.Page{Title: cmp.Or(inert.Safe(a.words()), "Ask"), Body: askPage(a), Assets: "knowledge"}, err
	}
}

func (a *asked) load(ctx context.Context, base *dossier.Base, model *dossier.LLM) error {
	filter, err := a.filter()
	if err != nil {
		return err
	}
	options := dossier.AskOptions{Filter: filter, Limit: 20}
	if a.Has("all") {
		options.Limit = 1000
	}
	if a.Has("summary") {
		options.LLM = model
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
