package server

import (
	"context"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/internal/server/api"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/taxii"
	"github.com/dossier-cti/dossier/internal/server/web"
)

// assemble lists all that the server answers. A new part is a line here.
func (s *Server) assemble() []route.Route {
	analyses := route.NewTurns(4, 30*time.Second)
	return slices.Concat(
		[]route.Route{{Pattern: "GET /healthz", Role: route.Anyone, Handler: http.HandlerFunc(s.health)}},
		s.gate.Routes(),
		api.Routes(api.Options{Extractor: s.Extractor, LLM: s.LLM, Analyses: analyses, Gate: s.gate, Log: s.Log}),
		taxii.Routes(s.URL, s.Log),
		web.Routes(web.Options{Extractor: s.Extractor, LLM: s.LLM, Analyses: analyses, HasToken: s.Token != "", HasAccounts: s.hasAccounts, Log: s.Log}),
	)
}

func (s *Server) hasAccounts(ctx context.Context) (bool, error) {
	accounts, err := s.Base.Accounts(ctx)
	return len(accounts) > 0, err
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	if err := s.Base.Ping(r.Context()); err != nil {
		s.fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"status":"ok"}`+"\n") // The caller has gone.
}
