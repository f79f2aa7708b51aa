package review

import (
	"context"
	"image/png"
	"io"
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// Picture returns the view of a PDF's page as an image. In a browser's own viewer, the file's links would be live.
func Picture(extractor *dossier.Extractor) func(*http.Request, route.Caller) (ui.Page, error) {
	return func(r *http.Request, caller route.Caller) (ui.Page, error) {
		s, err := find(r, caller)
		if err != nil {
			return ui.Page{}, err
		}
		number, err := strconv.ParseUint(r.PathValue("number"), 10, 16)
		if err != nil || number == 0 || s.entry.Format != "pdf" {
			return ui.Page{}, ui.Missing()
		}
		original, err := caller.Base.Original(r.Context(), s.entry.SHA256)
		if err != nil {
			return ui.Page{}, err
		}
		picture, err := extractor.PDFPage(r.Context(), original, int(number))
		if err != nil {
			return ui.Page{}, &ui.Error{Status: http.StatusNotFound, Message: "The PDF has no such page, or it cannot be drawn."}
		}
		encoder := png.Encoder{CompressionLevel: png.BestSpeed}
		write := func(_ context.Context, w io.Writer) error { return encoder.Encode(w, picture) }
		return ui.Page{Body: templ.ComponentFunc(write), Bare: true, Type: "image/png"}, nil
	}
}
