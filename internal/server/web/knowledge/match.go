package knowledge

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// matched is what the page for incidents shows. Its match is nil until there is one.
type matched struct {
	*intel.Match
	text, problem string
}

// Match returns the view that explains what was seen in an incident, which comes as "q" in the query or in a form.
func Match(extractor *dossier.Extractor, turns route.Turns) func(*http.Request, route.Caller) (ui.Page, error) {
	explain := func(ctx context.Context, base *dossier.Base, text string) (*intel.Match, error) {
		done, err := turns.Take(ctx)
		if err != nil {
			return nil, err
		}
		defer done()
		note, err := extractor.Read(ctx, "note", strings.NewReader(text))
		if err != nil {
			return nil, err
		}
		return base.Match(ctx, dossier.Incident{Notes: []*intel.Report{note}}, dossier.MatchOptions{})
	}
	return func(r *http.Request, caller route.Caller) (ui.Page, error) {
		err := r.ParseForm()
		m := matched{text: r.Form.Get("q")}
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			err = limit.Exceeded("the text", route.MaxBody)
		} else if strings.TrimSpace(m.text) != "" {
			m.Match, err = explain(r.Context(), caller.Base, m.text)
		}
		m.problem, err = ui.Problem(r.Context(), err)
		return ui.Page{Title: "Match", Body: matchPage(m), Assets: "knowledge"}, err
	}
}

func clueNodes(clues []intel.Clue) (all []intel.Node) {
	for _, c := range clues {
		all = append(all, c.Node)
	}
	return all
}
