package web

import (
	"bytes"
	"cmp"
	"log/slog"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"

	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// A site puts pages in their frame.
type site struct {
	pages []page
	log   *slog.Logger
}

func (s site) handler(show view) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// A page is made whole before it is sent, so a failure never follows half of one.
		var body bytes.Buffer
		status := http.StatusOK
		page, err := show(r, route.From(r.Context()))
		if err == nil && page.Body == nil {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if err == nil {
			err = s.render(&body, r, page)
		}
		if err != nil {
			if r.Context().Err() != nil {
				return
			}
			told := s.explain(r, err)
			body.Reset()
			page = failurePage(told)
			status, _ = told.Status, s.render(&body, r, page) // It fails only once the client has gone.
		}
		w.Header().Set("Content-Type", cmp.Or(page.Type, "text/html; charset=utf-8"))
		if !page.Bare {
			// A whole page may repeat a query beside confidential text, and its compressed size would tell if they match.
			w.Header().Set(gzhttp.HeaderNoCompression, "true")
		}
		w.WriteHeader(status)
		_, _ = body.WriteTo(w)
	}
}

func (s site) render(body *bytes.Buffer, r *http.Request, page ui.Page) error {
	if page.Bare {
		return page.Body.Render(r.Context(), body)
	}
	var links []ui.Link
	for _, p := range s.pages {
		if p.label != "" && p.role <= route.From(r.Context()).Role {
			path := strings.TrimSuffix(p.path, "{$}")
			links = append(links, ui.Link{Label: p.label, Path: path, Current: r.URL.Path == path || strings.HasPrefix(r.URL.Path, path+"/")})
		}
	}
	var theme string
	if cookie, err := r.Cookie("dossier_theme"); err == nil {
		theme = cookie.Value
	}
	return ui.Frame(page, links, theme).Render(r.Context(), body)
}
